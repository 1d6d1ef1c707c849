#pragma once

#include "editor/survey/Finding.h"
#include "editor/survey/Graph.h"
#include "editor/survey/SituationSets.h"

#include <set>

namespace brushwalk::surveying {

/// Bounds the memory that a survey takes, at about a kilobyte a node.
inline constexpr int mostNodes = 1'000'000;

/// A state that some moves from a spawn lead to.
struct Root {
    int node = noNode;
    SharedSituation situation;
    std::vector<Move> moves;
};

/// The errands that were stopped with most of their time left.
struct Setbacks {
    /// The targets of those that a part may have stopped.
    std::set<Id> baffling;
    /// By causes and target: whether nothing but the bot's own clumsiness stopped one, and none got there.
    std::map<std::pair<std::vector<Id>, Id>, bool> isLost;
};

struct Exploration {
    Graph graph;
    /// Of each goal only the first, and of a forbidden volume the first in each cell.
    std::vector<Witness> witnesses;
    std::vector<Finding> badSpawns;
    /// The player can begin at the start. If not, nothing is judged from it.
    bool hasStarted = false;
    /// For each node, once exploring is complete: in some situation a way leads from it to its own spawn, the start,
    /// the finish or death.
    std::vector<bool> safe;
    /// Once exploring is complete: some state that the start leads to is doomed.
    bool hasDoom = false;
    /// Where play begins, for each spawn at which it can.
    std::map<Id, Root> roots;
    /// Where pinned routes lead from the start, and its `Spawning::others`.
    std::vector<Root> seeds;
    /// Sentences about what was not tried, and could hide a fault.
    std::vector<std::string> gaps;
    Setbacks setbacks;
    /// Those that exploring has made, unless they grew too many.
    std::optional<SituationSets> sets;
    bool complete = false;
    std::int64_t ticks = 0;
};

} // namespace brushwalk::surveying
