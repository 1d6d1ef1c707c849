#pragma once

#include "editor/survey/SurveyWorld.h"

// Movers that are crossed from one to the next. They may give way or move off, and so leave no time to stop.
namespace brushwalk::surveying {

using Stones = std::vector<const Part*>;

/// On the plan.
double gapBetween(const Bounds& a, const Bounds& b);
/// Where the body stands on the box, as near to the point as is safe.
Vec3 footingOn(const SurveyWorld& level, const Bounds& box, const Vec3& near);
/// Whether it moves, and has room on top at some time.
bool isStone(const SurveyWorld& level, const Part& part);
/// The shortest chain from the first stone to each that ends one, the longest first. Empty if no other is within a
/// jump.
std::vector<Stones> chainsFrom(const SurveyWorld& level, const Part& first);

} // namespace brushwalk::surveying
