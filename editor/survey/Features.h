#pragma once

#include "editor/survey/Graph.h"
#include "editor/survey/SurveyWorld.h"
#include "runtime/base/ThreadPool.h"

namespace brushwalk::surveying {

/// A gap beside a brush's edge that the body fits, but so tightly that steps of one cell could miss it.
struct Opening {
    /// The body's position in the middle of the gap.
    Vec3 middle{0};
    /// Its position just before the gap.
    Vec3 mouth{0};
    /// The way in. For a gap in a floor it is straight down.
    Vec3 inwards{0};

    /// That of a body at its mouth. Openings with equal keys count as one.
    Key key(const SurveyWorld& level) const;
    bool operator==(const Opening&) const = default;
};

/// In cells: how far below itself the Scout looks for perches.
inline constexpr double deepestPerch = 8;

/// The places that are worth aiming at. They come from the brushes, so they do not depend on any grid.
struct Features {
    struct OfShape {
        Bounds bounds;
        std::vector<Opening> openings;
        std::vector<Vec3> perches;
        std::vector<Vec3> berths;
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

    /// By rising id.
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
};

} // namespace brushwalk::surveying
