#pragma once

#include "editor/survey/ReachabilityGraph.h"
#include "runtime/base/ThreadPool.h"

namespace brushwalk::surveying {

/// The part of one face that lies within one square of the world's grid.
struct Tile {
    Id brush = noId;
    Plane plane;
    Polygon polygon;
    Vec3 corner{0};
    /// A hash of the nodes around it, as they were when it got its patches; 0 before that.
    std::uint64_t paintedBy = 0;
    std::vector<FloorPatch> patches;
};

/// The tiles of each shape, as an earlier survey painted them.
struct PaintCache {
    /// The tiles of the edited objects, and the paint of those near the boxes around these.
    void forget(const SurveyWorld& level, const std::set<Id>& objects, const BoxIndex& edited);

    std::unordered_map<Id, std::vector<Tile>> tiles;
};

/// The walkable faces of all that never moves, where they have headroom, cut up by how they are reached.
std::vector<FloorPatch> paintFloor(const ReachabilityGraph& reachability, std::span<const int> stages,
                                   PaintCache& cache, ThreadPool& pool);

} // namespace brushwalk::surveying
