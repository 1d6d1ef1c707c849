#pragma once

#include "editor/survey/Graph.h"

#include <set>

namespace brushwalk::surveying {

/// A place is explored in the first state that reached it, in which a distant button may not have been pressed. An
/// errand takes the bot from a pressed button to a part that the button fires, and exploring starts afresh there.
class TriggerPlanner {
public:
    /// A state in which the bot has arrived at a part that it activated from afar.
    struct Delivery {
        Id part = noId;
        /// The state follows from the parent's by the moves.
        int parent = noNode;
        std::vector<Move> moves;
        /// The node at whose place it stands.
        int beside = noNode;
        Key key;
        State state;
    };

    explicit TriggerPlanner(const SurveyWorld& level) : m_level(level) {}

    /// The parts that have been activated.
    const std::set<Id>& worked() const { return m_worked; }
    /// Records that the edge from the node activated the part, and ended in the state.
    void noteWorked(Id part, int node, const Edge& edge, const State& after);
    void noteNode(const Node& node);

    /// The errands to run now, each of which counts as a try.
    std::vector<int> takeDue(const Graph& graph);
    /// Runs one errand. Threads may run several at once.
    std::optional<Delivery> run(Bot& bot, const Graph& graph, int errand) const;
    void noteDelivered(int errand) { m_errands[errand].isDelivered = true; }
    /// For parts that need more than one switch: activates all that matter in turn, in one state. Empty when it has
    /// done so with these same switches before.
    std::vector<Delivery> tour(Bot& bot, const Graph& graph);
    /// The parts that were reached and whose switch was activated, but to which no errand got through.
    std::set<Id> undelivered() const;

private:
    struct Switch {
        Id part = noId;
        int node = noNode;
        Edge edge;
        State after;
    };

    struct Errand {
        int source = 0;
        Id part = noId;
        int tries = 0;
        int nodesAtLastTry = 0;
        bool isDelivered = false;
    };

    std::optional<Delivery> deliver(Bot& bot, const Graph& graph, Delivery underway) const;

    const SurveyWorld& m_level;
    std::set<Id> m_worked;
    std::set<Id> m_approached;
    std::vector<Switch> m_switches;
    std::vector<Errand> m_errands;
    std::size_t m_switchesToured = 0;
};

} // namespace brushwalk::surveying
