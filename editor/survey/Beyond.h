#pragma once

#include "editor/survey/SurveyWorld.h"

namespace brushwalk::surveying {

/// Just past an upright door or a volume, or onto the middle of a floor; empty for what is none of those.
std::optional<Vec3> pointBeyond(const SurveyWorld& level, const Part& part, const Vec3& from);

} // namespace brushwalk::surveying
