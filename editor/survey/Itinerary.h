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

/// A short way from the spawn that the flow is of, without the banned edges; empty if none is found.
/// The greater the caution, the further it goes to avoid hurrying past what is under way.
std::optional<Itinerary> itineraryTo(const ReachabilityGraph& reachability, const Flow& flow, Id spawn,
                                     const Destination& destination, const std::set<const Edge*>& banned, int caution);

} // namespace brushwalk::surveying
