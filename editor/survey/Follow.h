#pragma once

#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// A move that once led from one position to another.
struct Leg {
    Move move;
    Vec3 from{0};
    Vec3 to{0};
};

/// Takes the bot along legs that were made in other states, and runs straight past as many as it can. Appends the
/// moves that it makes, and returns the number of legs that it got through; the bot is left at the end of those.
std::size_t follow(Bot& bot, std::span<const Leg> legs, std::vector<Move>& made);

/// Takes the bot through the graph from the node `at`, which is kept up to date, to the nearest node that is wanted.
bool navigate(Bot& bot, const Graph& graph, int& at, const std::function<bool(int node)>& isWanted,
              std::vector<Move>& made);

} // namespace brushwalk::surveying
