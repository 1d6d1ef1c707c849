#pragma once

#include "editor/survey/TakeOffs.h"

namespace brushwalk::surveying {

/// Moves that steer to above one of the spots as soon as can be, and so come straight down on it: off a cliff, out of a
/// teleporter or from a push. Others step off a belt on its way. They begin at the nodes from `first` on.
std::vector<std::pair<int, Move>> movesToLandings(const SurveyWorld& level, const Graph& graph, int first,
                                                  const TakeOffs& cliffs, std::span<const Vec3> spots);

} // namespace brushwalk::surveying
