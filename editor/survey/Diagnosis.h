#pragma once

#include "editor/survey/Finding.h"
#include "editor/survey/Proof.h"

namespace brushwalk::surveying {

/// A finding that has yet to be proved.
struct Suspicion {
    Finding finding;
    Claim claim;
    /// For a softlock: the node before the point of no return.
    int entrance = noNode;
    /// For a softlock: every way in is a race.
    bool takesRace = false;
    /// The same fault as others showed it, in case the claim does not replay. The last is tried first.
    std::vector<Suspicion> fallbacks;
};

// Each of these gives one suspicion for each cause.
std::vector<Suspicion> findHoles(const ReachabilityGraph& reachability, std::span<const Witness> witnesses);
std::vector<Suspicion> findSnags(const ReachabilityGraph& reachability, std::span<const Witness> witnesses);
std::vector<Suspicion> findTrespasses(const ReachabilityGraph& reachability, std::span<const Witness> witnesses);
/// Finds the places that have no way out in any situation, and those where the body is stuck. `safe` must come from a
/// complete exploration.
std::vector<Suspicion> findTraps(const ReachabilityGraph& reachability, const std::vector<bool>& safe);

} // namespace brushwalk::surveying
