#pragma once

#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// A move that once led from one position to another.
struct Leg {
    Move move;
    Vec3 from{0};
    Vec3 to{0};
};

/// Takes the pilot along legs that were made in other states, and runs straight past as many as it can. Appends the
/// moves that it makes, and returns the number of legs that it got through; the pilot is left at the end of those.
std::size_t follow(Pilot& pilot, std::span<const Leg> legs, std::vector<Move>& made);

/// Takes the pilot through the graph from the node `at`, which is kept up to date, to the nearest node that is wanted.
bool navigate(Pilot& pilot, const Graph& graph, int& at, const std::function<bool(int node)>& isWanted,
              std::vector<Move>& made);

} // namespace brushwalk::surveying
