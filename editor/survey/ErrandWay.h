#pragma once

#include "editor/survey/Errand.h"

namespace brushwalk::surveying {

struct ErrandWay {
    std::vector<Move> moves;
    /// If not, the moves end where the bot gave up.
    bool getsThere = true;
    /// `Baffled` or `Lost` if it gave up with most of its time left.
    Edge::Finish finish = Edge::Finish::Beside;
    /// Of the runners that go round for ever and have held the bot up, the ticks of the longest round; 0 without any.
    double longestRound = 0;
};

/// Takes a bot that has made the errand's first move, from the node `departure`, on to its target by the tick
/// `deadline`, and round the shunned parts. Empty if the graph has no way there.
std::optional<ErrandWay> seekTarget(Bot& bot, const Graph& graph, const Errand& errand, int departure,
                                    std::int64_t deadline, std::span<const Id> shunned);

} // namespace brushwalk::surveying
