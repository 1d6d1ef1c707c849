#pragma once

#include "editor/survey/Itinerary.h"
#include "editor/survey/live/WorldChange.h"

namespace brushwalk::surveying {

/// What a walk has to show.
struct Claim {
    enum class Kind : std::uint8_t {
        LeavesWorld,
        Touches,
        EndsAt,
        /// It ends near the node, once all has settled.
        Strands,
        /// It touches all of `goals`.
        ReachesGoals,
    };

    Kind kind = Kind::EndsAt;
    /// The way to this node in this situation, and then these moves, are known to show it.
    int node = noNode;
    std::vector<Move> moves;
    /// Null for the node's own.
    SharedSituation situation;
    /// `noId` for the node's own.
    Id spawn = noId;
    const Landmark* landmark = nullptr;
    Vec3 end{0};
    std::vector<Id> goals;
    /// Whether a walk will do that ends in this situation. Without it, any will.
    std::function<bool(const Situation&)> accepts;
};

struct Proof {
    Walk walk;
    Vec3 end{0};
    /// The position after each tick.
    std::vector<Vec3> path;
    /// The space that its collision queries went through.
    std::vector<Bounds> footprint;
};

/// A walk from a spawn that shows the claim when it is replayed from its text on a new simulation; empty if none does.
std::optional<Proof> prove(const ReachabilityGraph& reachability, const Claim& claim);
/// Tries only the moves that first led to the claim's node.
std::optional<Proof> proveAsFound(const ReachabilityGraph& reachability, const Claim& claim);

/// The walks that proved claims in earlier versions of the level. Replaying one is much quicker than finding another.
class ProofBook {
public:
    struct Entry {
        /// Empty if no walk was found.
        std::optional<Proof> proof;
        /// No edit since has touched it.
        bool holds = false;
        /// In how many surveys in a row there has been no walk.
        unsigned failures = 0;
    };

    /// Null for none.
    const Entry* find(const ReachabilityGraph& reachability, const Claim& claim) const;
    void add(const ReachabilityGraph& reachability, const Claim& claim, const std::optional<Proof>& proof);
    void follow(const WorldChange& change);

private:
    std::unordered_map<std::uint64_t, Entry> m_entries;
};

/// As the other `prove`, but it tries the book first. It avoids the edges that have failed other walks if it can, and
/// adds those that fail this one.
std::optional<Proof> prove(const ReachabilityGraph& reachability, const Claim& claim, const ProofBook& book,
                           std::set<const Edge*>& failed);

} // namespace brushwalk::surveying
