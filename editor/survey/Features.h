#pragma once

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
};

/// The places that are worth aiming at. They come from the brushes, so they do not depend on any grid.
struct Features {
    Features(const SurveyWorld& level, ThreadPool& pool);

    std::vector<Opening> openings;
    /// Indexes the openings by their mouths.
    BoxIndex openingIndex;
    /// Positions along the edges of floors, for a jump to land on.
    std::vector<Vec3> perches;
    BoxIndex perchIndex;
};

} // namespace brushwalk::surveying
