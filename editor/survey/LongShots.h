#pragma once

#include "editor/survey/Flow.h"
#include "editor/survey/Task.h"

#include <map>

namespace brushwalk::surveying {

/// The Scout shoots what is close by. This shoots at any range: what has not been hit at all, and what would be hit in
/// another situation, such as from before a gate.
class LongShots {
public:
    explicit LongShots(const SurveyWorld& level) : m_level(level) {}

    /// A move with this rule has activated the part.
    void noteWorked(Id part, int rule) { m_targets[part].rules.insert(rule); }
    std::vector<Task> takeDue(const Graph& graph, Flow& flow);

private:
    struct Target {
        std::set<int> rules;
        /// How many of the nodes it has been looked for from, standing and in a fall.
        int sought = 0;
        std::size_t soughtInFalls = 0;
        /// The lookouts from which it has been looked for again, after it was hit.
        std::set<int> revisited;
    };
    /// A move that goes a long way down.
    struct Fall {
        int node = noNode;
        Move move;
        Vec3 end{0};
    };

    void noteNewNodes(const Graph& graph);
    void seek(const Graph& graph, const Part& part, std::vector<Task>& tasks);
    void seekInFalls(const Graph& graph, const Part& part, std::vector<Task>& tasks);
    void revisit(const Graph& graph, Flow& flow, const Part& part, std::span<const int> lookouts,
                 std::vector<Task>& tasks);

    const SurveyWorld& m_level;
    std::map<Id, Target> m_targets;
    /// For each node that has been looked at: it is the first of its block of cells.
    std::vector<bool> m_isLookout;
    std::set<Site> m_blocks;
    /// One for each block of cells.
    std::vector<Fall> m_falls;
    std::set<Site> m_brinks;
};

} // namespace brushwalk::surveying
