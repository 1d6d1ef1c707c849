#pragma once

#include "editor/survey/Bot.h"

namespace brushwalk::surveying {

/// The bot has flown the moves from `start`, with a stop after each. Turns those into passes that a player would fly
/// straight on from, and leaves the bot in the same place, and no later.
void roundCorners(Bot& bot, const State& start, std::span<Move> moves);

} // namespace brushwalk::surveying
