#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A sentence for each mover that leads from reached floor to floor that was not reached. The bot tries only some of
/// the moments and moves that may get across, so it is not known that no player does.
std::vector<std::string> frontiersOf(const ReachabilityGraph& reachability, std::span<const FloorPatch> floor);

/// A sentence for each timed door that was never got past and each run that got lost, where it was not for lack of
/// time.
std::vector<std::string> racesLost(const ReachabilityGraph& reachability, const Setbacks& setbacks);

} // namespace brushwalk::surveying
