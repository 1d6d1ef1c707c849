#include "editor/survey/Cornering.h"

namespace brushwalk::surveying {
namespace {

/// The move or a pass in its place, whichever gets to the end of the next one soonest.
Move quickestBefore(Bot& bot, const Move& move, const Move& next)
{
    const State before = bot.state();
    const auto arrivalAfter = [&](const Move& first) {
        const bool arrives =
            bot.perform(first).end == Outcome::End::Arrived && bot.perform(next).end == Outcome::End::Arrived;
        const std::int64_t tick = arrives ? bot.state().tick : std::numeric_limits<std::int64_t>::max();
        bot.restore(before);
        return tick;
    };
    Move quickest = move;
    std::int64_t soonest = arrivalAfter(move);
    for (const double cells : {0.125, 0.5, 1.0, 2.0, 3.0, 5.0, 8.0}) {
        const Move pass{.kind = Move::Kind::Pass,
                        .target = move.target,
                        .hurry = true,
                        .takeOff = static_cast<float>(cells * bot.level().cell)};
        if (const std::int64_t tick = arrivalAfter(pass); tick < soonest) {
            soonest = tick;
            quickest = pass;
        }
    }
    return quickest;
}

} // namespace

void roundCorners(Bot& bot, const State& start, std::span<Move> moves)
{
    const State end = bot.state();
    std::vector<Move> rounded(moves.begin(), moves.end());
    bot.restore(start);
    bool survives = true;
    for (std::size_t index = 0; index < moves.size() && survives; ++index) {
        if (index + 1 < moves.size() && moves[index].isPlain() && moves[index + 1].isPlain()) {
            rounded[index] = quickestBefore(bot, moves[index], moves[index + 1]);
        }
        survives = bot.perform(rounded[index]).survives();
    }
    if (survives && bot.state().tick < end.tick && glm::length(bot.state().position - end.position) < 1) {
        std::ranges::copy(rounded, moves.begin());
    } else {
        bot.restore(end);
    }
}

} // namespace brushwalk::surveying
