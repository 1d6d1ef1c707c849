#pragma once

#include "runtime/parts/EntityGraph.h"

namespace brushwalk {

struct PartState {
    enum class Phase : std::uint8_t {
        /// A door is closed, a runner runs, and a volume is ready.
        Usual,
        Opening,
        Open,
        Closing,
        Halted,
        /// A volume that has acted, until its timer ends.
        Resting,
        /// A dormant teleporter that has been fired, until its timer ends.
        Awake,
        Removed,
    };

    Id id = noId;
    Phase phase = Phase::Usual;
    /// A door swings the other way, or a runner runs backwards.
    bool mirrored = false;
    /// Ticks left, or `endless`.
    int timer = 0;
    /// The firings that a trigger has counted.
    int count = 0;
    /// The time on its track. While a runner runs, this is an offset from the activity's tick, so it needs no stepping.
    double clock = 0;

    static PartState atStart(const Part& part);

    /// The time on the part's track, at that tick of the activity.
    double timeAt(const Part& part, std::int64_t tick) const
    {
        const bool runs = part.kind == Part::Kind::Runner && phase == Phase::Usual;
        return runs ? clock + static_cast<double>(mirrored ? -tick : tick) : clock;
    }

    bool operator==(const PartState&) const = default;
};

/// The state of a graph's parts, as a small value: a part in its default state has no entry.
struct Activity {
    struct Firing {
        std::int64_t tick = 0;
        /// The part whose targets are fired.
        Id source = noId;

        bool operator==(const Firing&) const = default;
    };

    /// Since the parts were started. It stays 0 in a map without any.
    std::int64_t tick = 0;
    /// By rising id.
    std::vector<PartState> parts;
    std::vector<Firing> firings;

    static Activity atStart(const EntityGraph& entityGraph);

    /// Stores the part's entry, or drops it if that is the default state.
    void store(const Part& part, const PartState& state);
    PartState stateOf(const Part& part) const;
    double timeOf(const Part& part) const;
    /// Only for a part that has a body.
    PosedEntity poseOf(const Part& part) const;
    /// The poses of all the parts that are not in their authored pose.
    std::vector<PosedEntity> poses(const EntityGraph& entityGraph) const { return poses(entityGraph, *this, 0); }
    /// The poses, interpolated by the fraction `back` towards the tick before.
    std::vector<PosedEntity> poses(const EntityGraph& entityGraph, const Activity& before, double back) const;

    bool operator==(const Activity&) const = default;
};

} // namespace brushwalk
