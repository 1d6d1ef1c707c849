#pragma once

#include "editor/survey/Itinerary.h"

namespace brushwalk::surveying {

/// The parts that the player must activate or pick up for this one to open, through any relays, counters and flags.
std::vector<const Part*> openersOf(const SurveyWorld& level, const Part& part);
/// "the gold key" for an item, and otherwise the entity's label.
std::string nameOfOpener(const SurveyWorld& level, const Part& opener);

/// Such as: door "gate" has been disabled by trigger 12. Empty if nothing disables it.
std::string disablingInWords(const SurveyWorld& level, const Part& part);

/// What stops a player who can get to no more than some states.
class Obstacles {
public:
    /// `reached` is of the flow's regions.
    Obstacles(const ReachabilityGraph& reachability, Flow& flow, Flow::Sets reached);

    bool reaches(int node) const { return m_reached[m_flow.regionOf(node)] != SituationSets::none; }
    /// The doors and locked volumes that the player meets, and never gets past.
    const std::vector<const Part*>& blockers() const { return m_blockers; }
    /// Such as: the gold key is out of reach, and door "vault" needs it.
    std::string explain(const Part& blocker) const;

private:
    bool isUsedUp(const Part& part) const;

    const SurveyWorld& m_level;
    Flow& m_flow;
    Flow::Sets m_reached;
    /// Of all the states together.
    Flow::Set m_situations = SituationSets::none;
    std::set<Id> m_worked;
    /// Also from the states that are not reached.
    std::set<Id> m_workedAnywhere;
    /// The runners that ran at the start, and stop the player where they have halted.
    std::set<Id> m_halted;
    std::vector<const Part*> m_blockers;
};

} // namespace brushwalk::surveying
