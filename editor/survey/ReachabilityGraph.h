#pragma once

#include "editor/survey/Floor.h"
#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// All the places that a survey got to, with the way to each.
struct ReachabilityGraph {
    ReachabilityGraph(std::unique_ptr<const SurveyWorld> surveyed, Graph explored);

    /// The nodes from which the body could be said to have reached a point of the floor inside the box.
    std::vector<int> nodesNear(const Bounds& floor) const;
    /// The nearest of the given nodes with a clear view of the point; `noNode` for none. `slope` is the floor's
    /// gradient.
    int nodeReaching(const Vec3& point, double slope, std::span<const int> near) const;

    std::unique_ptr<const SurveyWorld> level;
    Graph graph;
    /// How each node is reached.
    std::vector<Access> access;
    BoxIndex index;
};

} // namespace brushwalk::surveying
