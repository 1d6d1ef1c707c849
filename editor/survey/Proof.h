#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// What a walk has to show.
struct Claim {
    enum class Kind : std::uint8_t { LeavesWorld, Touches, EndsAt };

    Kind kind = Kind::EndsAt;
    /// The way to this node, and then these moves, are known to show it.
    int node = noNode;
    std::vector<Move> moves;
    const Landmark* landmark = nullptr;
    Vec3 end{0};
    /// The claim may depend on the state of doors, so no other way to the same spot will do.
    bool needsSameState = false;
};

/// A walk from a spawn that shows the claim when it is replayed from its text on a new simulation; empty if none does.
std::optional<Walk> prove(const ReachabilityGraph& reachability, const Claim& claim);

} // namespace brushwalk::surveying
