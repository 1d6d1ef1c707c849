#pragma once

#include "editor/survey/Graph.h"

#include <map>
#include <set>

namespace brushwalk::surveying {

/// Exploring lets a timed door shut behind the bot. Where no way then leads back, what lies there can be brought to
/// where it is needed only while the timer runs. This finds those things.
class Prizes {
public:
    explicit Prizes(const SurveyWorld& level) : m_level(level) {}

    /// A move from the node has worked the part, and changed the situation.
    void noteWorked(int node, const Part& part);
    /// `approached` has a node beside each part that has been come to. False if nothing new is found.
    bool find(const Graph& graph, const std::map<Id, int>& approached);
    /// Those beyond a part that stirs for a while.
    const std::set<Id>& beyond(Id gate) const;

private:
    struct Worked {
        /// The first that it was worked from.
        int node = noNode;
        /// What it is of use to.
        std::set<Id> served;
    };

    bool find(const Graph& graph, const std::map<Id, int>& approached, const std::vector<bool>& isSpoilt);

    const SurveyWorld& m_level;
    std::map<Id, Worked> m_worked;
    std::map<Id, std::set<Id>> m_byGate;
};

} // namespace brushwalk::surveying
