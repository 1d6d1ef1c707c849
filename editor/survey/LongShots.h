#pragma once

#include "editor/survey/Flow.h"
#include "editor/survey/Task.h"

#include <map>

namespace brushwalk::surveying {

/// The Scout shoots what is close by. This shoots at any range: what has not been hit at all, and what would be hit in
/// another situation, such as from before a gate; and each thing from beside what it moves for a while.
class LongShots {
public:
    explicit LongShots(const SurveyWorld& level) : m_level(level) {}

    /// A move with this rule has activated the part, and set these going.
    void noteWorked(Id part, int rule, std::span<const Stir> stirs);
    std::vector<Task> takeDue(const Graph& graph, Flow& flow);

private:
    /// The search for a place to shoot from that is near to what the shot moves.
    struct Approach {
        /// How many of the nodes have been looked at.
        int sought = 0;
        double nearest = std::numeric_limits<double>::infinity();
    };
    struct Target {
        std::set<int> rules;
        /// How many of the nodes it has been looked for from, standing and in a fall.
        int sought = 0;
        std::size_t soughtInFalls = 0;
        /// The lookouts from which it has been looked for again, after it was hit.
        std::set<int> revisited;
        /// By the id of the part that it moves.
        std::map<Id, Approach> approaches;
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
    void approach(const Graph& graph, const Part& part, const Part& moved, std::vector<Task>& tasks);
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
