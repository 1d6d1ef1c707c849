#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A way through the graph, with the situations on it.
struct Itinerary {
    struct Step {
        int from = noNode;
        const Edge* edge = nullptr;
        /// The index of the situation after it.
        std::size_t stage = 0;
    };

    const Root* root = nullptr;
    std::vector<Situation> situations;
    std::vector<Step> steps;
};

struct Destination {
    int node = noNode;
    Situation situation;
    /// It is enough to get into the situation.
    bool isAnywhere = false;
};

/// Finds ways through the graph from one spawn. It keeps what searches have in common.
class Itineraries {
public:
    Itineraries(const ReachabilityGraph& reachability, Id spawn);

    /// A short way without the banned edges; empty if none is found. The flow must be of the spawn.
    std::optional<Itinerary> to(const Destination& destination, const Flow& flow,
                                const std::set<const Edge*>& banned) const;

private:
    class Search;
    /// What a search needs of an edge, packed so that it stays in the processor's cache.
    struct Link {
        const Edge* edge = nullptr;
        int to = noNode;
        int rule = 0;
        int cost = 0;
    };

    const ReachabilityGraph& m_reachability;
    Id m_spawn;
    /// Those of node n are from `m_first[n]` up to `m_first[n + 1]`.
    std::vector<Link> m_links;
    std::vector<std::ptrdiff_t> m_first;
};

} // namespace brushwalk::surveying
