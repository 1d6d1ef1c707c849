#pragma once

#include "editor/survey/Crew.h"
#include "editor/survey/Finding.h"
#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// Bounds the memory that a survey takes, at about a kilobyte each.
inline constexpr int mostNodes = 1'000'000;

struct Exploration {
    Graph graph;
    /// Of each landmark, only the first.
    std::vector<Witness> witnesses;
    std::vector<Finding> badSpawns;
    /// Parts whose switch was worked, but which could not be got to while they were open.
    std::set<Id> missedParts;
    /// Parts that were set off, by any means.
    std::set<Id> workedParts;
    bool complete = false;
    std::int64_t ticks = 0;
};

/// Explores from every spawn until nothing new turns up. `goesOn` is told the number of nodes between waves of work,
/// and may end it.
Exploration explore(const Site& site, Crew& crew, const std::function<bool(int nodes)>& goesOn);

} // namespace brushwalk::surveying
