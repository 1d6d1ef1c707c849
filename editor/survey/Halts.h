#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A runner that the player can stop anywhere is tried in a few places, and might bar the way in another. There is a
/// sentence for each whose track the player would then have to cross.
std::vector<std::string> untriedHaltsOf(const ReachabilityGraph& reachability, const LatchExamples& examples);

} // namespace brushwalk::surveying
