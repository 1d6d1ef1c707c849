#pragma once

#include "editor/survey/Bot.h"

namespace brushwalk::surveying {

/// The bot has flown the moves from `start`, with a stop after each. Returns them as a player would fly
/// them, and leaves the bot after those: in the same place, and no later.
std::vector<Move> withCornersRounded(Bot& bot, const State& start, std::vector<Move> moves);

} // namespace brushwalk::surveying
