#pragma once

#include "editor/survey/Progression.h"
#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A step into a dead end. For a trap, both nodes are the one in it.
using DeadEnd = std::pair<int, int>;

struct Areas {
    Progression progression;
    /// For each node.
    std::vector<int> stages;
};

Areas areasOf(const ReachabilityGraph& reachability, std::span<const DeadEnd> deadEnds);

} // namespace brushwalk::surveying
