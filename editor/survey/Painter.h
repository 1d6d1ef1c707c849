#pragma once

#include "editor/survey/ReachabilityGraph.h"
#include "runtime/base/ThreadPool.h"

namespace brushwalk::surveying {

/// The walkable faces of all that never moves, where they have headroom, cut up by how they are reached.
std::vector<FloorPatch> paintFloor(const ReachabilityGraph& reachability, std::span<const int> stages,
                                   ThreadPool& pool);

} // namespace brushwalk::surveying
