#pragma once

#include "editor/survey/Exploration.h"
#include "editor/survey/Floor.h"
#include "editor/survey/Flow.h"

#include <mutex>
#include <set>

namespace brushwalk::surveying {

class Itineraries;

/// The states that the open edges lead to from the root and the seeds. `known` is as for a `Flow`.
std::unique_ptr<Flow> flowThrough(const Graph& graph, const Root& root, std::span<const Root> seeds,
                                  std::optional<SituationSets> known, const std::function<bool(const Edge&)>& isOpen);

/// All the places that a survey got to, with the way to each.
struct ReachabilityGraph {
    ReachabilityGraph(std::shared_ptr<const SurveyWorld> surveyed, Exploration& explored);

    /// The states that are reached from a spawn without the banned edges. With `assumesRoutes`, a stretch of a pinned
    /// route counts as an edge like any other; without, only as a whole.
    std::unique_ptr<Flow> flowFrom(Id spawn, bool assumesRoutes, const std::set<const Edge*>& banned = {},
                                   std::optional<SituationSets> known = std::nullopt) const;

    /// The flow from the start that assumes the pinned routes. Null where that is the provable one.
    std::unique_ptr<Flow> flowWithRoutes() const;

    /// Threads may share it.
    const Itineraries& itinerariesFrom(Id spawn) const;

    /// The nodes from which the body could be said to have reached a point of the floor inside the box.
    std::vector<int> nodesNear(const Bounds& floor) const;
    /// The nearest of the given nodes with a clear view of the point; `noNode` for none. `slope` is the floor's
    /// gradient.
    int nodeReaching(const Vec3& point, double slope, std::span<const int> near) const;

    std::shared_ptr<const SurveyWorld> level;
    Graph graph;
    std::map<Id, Root> roots;
    std::vector<Root> seeds;
    /// From the start, with no route assumed. Null if play cannot begin there.
    std::unique_ptr<Flow> provable;
    /// How each node is reached.
    std::vector<Access> access;
    BoxIndex index;

private:
    mutable std::mutex m_lock;
    /// By spawn, once they are asked for.
    mutable std::map<Id, std::shared_ptr<const Itineraries>> m_itineraries;
};

} // namespace brushwalk::surveying
