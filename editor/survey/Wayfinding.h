#pragma once

#include "editor/survey/Graph.h"

// Short ways through the graph, for runs against a timer.
namespace brushwalk::surveying {

/// The longest way that the player may get through in that time.
double reachWithin(const SurveyWorld& level, int ticks);

/// How far it is to a place at least, straight or by teleporters, pushes and deaths.
class Beeline {
public:
    Beeline(const SurveyWorld& level, const Bounds& place);

    double from(const Vec3& position) const;

private:
    Bounds m_place;
    /// Where those begin that lead nearer, each with the distance that is left after it.
    std::vector<std::pair<Bounds, double>> m_shortcuts;
};

using Hop = std::pair<int, const Edge*>;

/// The shortest way to a wanted place by the moves of any situation, since only a try can tell which are open now.
/// If there is none, the bot's reach takes in all that was searched.
std::optional<std::vector<Hop>> shortestWay(Bot& bot, const Graph& graph, int start, double longest,
                                            const Beeline& beeline, const std::function<bool(int)>& isWanted,
                                            const std::function<bool(const Stride&)>& isShut);

/// As `shortestWay`, but from state to state, so that it presses the switches that it needs and waits for lifts.
std::optional<std::vector<Hop>> wayBySwitches(Bot& bot, const Graph& graph, int start, const Situation& situation,
                                              std::span<const Id> shunned, double longest, const Beeline& beeline,
                                              const std::function<bool(int)>& isWanted);

} // namespace brushwalk::surveying
