#pragma once

#include "editor/survey/Openings.h"
#include "runtime/base/ThreadPool.h"

namespace brushwalk::surveying {

/// In cells: how far below itself the Scout looks for perches.
inline constexpr double deepestPerch = 8;

/// The places that are worth aiming at. They come from the brushes, so they do not depend on any grid.
struct Features {
    struct OfShape {
        Bounds bounds;
        std::vector<Opening> openings;
        std::vector<Vec3> perches;
        std::vector<Vec3> berths;
        std::vector<Vec3> chutes;
    };

    /// Since `former`.
    struct Changes {
        /// Of the openings that are new or gone.
        std::vector<Vec3> mouths;
        /// The new ones.
        std::vector<Vec3> perches;
    };

    /// Takes from `former` the features of the shapes that are not near any of the `edited` boxes.
    Features(const SurveyWorld& level, ThreadPool& pool, const Features* former = nullptr,
             const BoxIndex& edited = BoxIndex());

    /// Of the fixed solids and the barriers, by rising id.
    std::vector<std::pair<Id, std::shared_ptr<const OfShape>>> shapes;
    Changes changes;

    std::vector<Opening> openings;
    /// Indexes the openings by their mouths.
    BoxIndex openingIndex;
    /// Positions along the edges of floors, for a jump to land on.
    std::vector<Vec3> perches;
    BoxIndex perchIndex;
    /// Positions in the middle of floors and at the foot of drops, which may be walled in all round, and pressed
    /// against ladders.
    std::vector<Vec3> berths;
    /// Those of them that lie under a gap in a barrier, so that a fall has to be over them early, and stay there.
    std::vector<Vec3> chutes;
};

} // namespace brushwalk::surveying
