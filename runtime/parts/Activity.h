#pragma once

#include "runtime/parts/EntityGraph.h"
#include "runtime/parts/Event.h"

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
    /// A door swings the other way, a runner runs backwards, or a removed fixture is only hidden.
    bool mirrored = false;
    /// Ticks left, or `endless`.
    int timer = 0;
    /// The firings that a trigger has counted, or a bit for each input of a master.
    int count = 0;
    /// The time on its track. While a runner runs, this is an offset from the activity's tick, so it needs no stepping.
    double clock = 0;

    static PartState atStart(const Part& part);
    static PartState hidden(const Part& part) { return {part.id, Phase::Removed, true}; }

    /// The time on the part's track, at that tick of the activity.
    double timeAt(const Part& part, std::int64_t tick) const
    {
        const bool runs = part.kind == Part::Kind::Runner && phase == Phase::Usual;
        return runs ? clock + static_cast<double>(mirrored ? -tick : tick) : clock;
    }

    /// The same so many ticks later, if it goes on as it does.
    double timeAfter(const Part& part, std::int64_t tick, int ticks) const
    {
        return timeAt(part, tick + ticks) + (phase == Phase::Opening ? ticks : (phase == Phase::Closing ? -ticks : 0));
    }

    bool operator==(const PartState&) const = default;
};

/// The state of a graph's parts, as a small value: a part in its default state has no entry.
struct Activity {
    struct Firing {
        std::int64_t tick = 0;
        /// The part whose targets are fired.
        Id source = noId;
        /// An index of its outputs.
        int output = 0;
        /// Further firings of a relay in the same tick.
        int repeats = 0;

        bool operator==(const Firing&) const = default;
    };
    /// A part that the player is touching, or is near enough to open.
    struct Contact {
        Id part = noId;
        Reaction latest = Reaction::Acted;
        /// Its `leave` connections act when the contact ends. Only such a contact has a say in later ticks.
        bool awaitsLeave = false;
        /// Set within a tick, for the contacts that go on.
        bool isRenewed = false;
        /// As `awaitsLeave`, for connections to lights, which have no say in any tick.
        bool lightsAwaitLeave = false;

        bool operator==(const Contact&) const = default;
    };

    /// Since the parts were started. In a map whose parts have no use for a clock, it runs only while a firing is on
    /// its way.
    std::int64_t tick = 0;
    /// By rising id.
    std::vector<PartState> parts;
    std::vector<Firing> firings;
    Inventory inventory;
    /// By rising id: the parts that are enabled or disabled, and the flags that are on or off, unlike at the start.
    std::vector<Id> switched;
    /// Sorted: the part and the output of each connection that acts only once, and has.
    std::vector<std::pair<Id, int>> spent;
    std::vector<Contact> contacts;
    /// Where the player respawns; `noId` for the start.
    Id checkpoint = noId;
    /// The share of the usual gravity that the player falls by.
    double gravityScale = 1;

    static Activity atStart(const EntityGraph& entityGraph);

    /// After the map has been edited: drops what no longer fits the part of its id, and starts parts that are new.
    void adopt(const EntityGraph& former, const EntityGraph& entityGraph);
    /// Stores the part's entry, or drops it if that is the default state.
    void store(const Part& part, const PartState& state);
    PartState stateOf(const Part& part) const
    {
        const auto found = std::ranges::lower_bound(parts, part.id, {}, &PartState::id);
        return found != parts.end() && found->id == part.id ? *found : PartState{part.id};
    }
    double timeOf(const Part& part) const;
    /// Whether a part is enabled, or a flag is on.
    bool isOn(const Part& part) const { return part.startsOn != std::ranges::binary_search(switched, part.id); }
    void setOn(const Part& part, bool on);
    bool isRemoved(const Part& part) const { return stateOf(part).phase == PartState::Phase::Removed; }
    bool holds(const EntityGraph& entityGraph, const Condition& need) const;
    /// The index of the first of the part's needs that does not hold; empty when all do.
    std::optional<int> unmetNeed(const EntityGraph& entityGraph, const Part& part) const;
    /// Makes room for all that a tick can add.
    void reserve(const EntityGraph& entityGraph);
    /// A part without a body is absent while it is disabled, too.
    PosedEntity poseOf(const Part& part) const;
    /// The poses of all the parts that are not in their authored pose.
    std::vector<PosedEntity> poses(const EntityGraph& entityGraph) const { return poses(entityGraph, *this, 0); }
    /// The poses, interpolated by the fraction `back` towards the tick before.
    std::vector<PosedEntity> poses(const EntityGraph& entityGraph, const Activity& before, double back) const;

    bool operator==(const Activity&) const = default;
};

} // namespace brushwalk
