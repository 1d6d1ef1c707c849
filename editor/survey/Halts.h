#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A runner that the player can stop anywhere is tried in a few places, and might bar the way in another. This says
/// where the way on would then be in doubt; it is empty if it is nowhere.
std::optional<std::string> untriedHaltOf(const ReachabilityGraph& reachability, const LatchExamples& examples);

} // namespace brushwalk::surveying
