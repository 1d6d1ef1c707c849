#pragma once

#include "editor/survey/TakeOffs.h"

namespace brushwalk::surveying {

/// Moves to the perches that no straight, upright jump gets to: under a lintel, under the rim overhead, round a
/// corner or along a steep bank. They begin at the nodes from `first` on, of which `edges` are those at a drop.
std::vector<std::pair<int, Move>> movesIntoNooks(const SurveyWorld& level, const Graph& graph, int first,
                                                 const TakeOffs& edges, std::span<const Aim> perches);

} // namespace brushwalk::surveying
