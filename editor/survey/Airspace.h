#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// The bot steers in only a few ways. These moves put the body on each floor, ladder or water that it has not reached,
/// and that some path through the air leads to which is no longer than a jump or a fall.
std::vector<std::pair<int, Move>> landingsInRange(const ReachabilityGraph& reachability, const Features& features);

} // namespace brushwalk::surveying
