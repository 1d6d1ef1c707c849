#pragma once

#include "editor/survey/Arrival.h"
#include "editor/survey/Flow.h"

namespace brushwalk::surveying {

/// Follows the pinned routes that begin at the start, to where they get further than the survey has.
class RouteSeeds {
public:
    explicit RouteSeeds(const SurveyWorld& level);

    /// The next such arrival, with the node that it is from. Empty when the routes have no more to show.
    std::optional<std::pair<int, Arrival>> next(const Graph& graph, const Flow& flow, const LatchExamples& examples);

private:
    /// A node near the bot that is reached in the situation; `noNode` for none.
    int knownNode(const Graph& graph, const Flow& flow, const Situation& situation) const;

    const SurveyWorld& m_level;
    Bot m_bot;
    /// The indices of the routes that are left, last first.
    std::vector<std::size_t> m_routes;
    /// The ticks of the last of those that have been looked at.
    std::int64_t m_done = 0;
};

} // namespace brushwalk::surveying
