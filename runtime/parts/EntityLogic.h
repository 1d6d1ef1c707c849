#pragma once

#include "runtime/parts/Activity.h"

namespace brushwalk {

/// A tester's change to what the player holds, or to a flag.
struct Intervention {
    /// Empty for a flag.
    ItemName item;
    Id flag = noId;
    /// How many are held afterwards; for a flag, 1 for on.
    int count = 0;
};

/// Runs the logic of a graph's parts on an Activity, and writes what happens into the record.
class EntityLogic {
public:
    /// The firings of one output that can be on their way at once. It bounds what a ring of relays can cost.
    static constexpr int mostPending = 1024;
    /// The firings that a relay passes on in one tick. It fills the largest counter, and bounds what a chain of
    /// relays that double their firings can cost.
    static constexpr int mostAtOnce = 10'000;

    EntityLogic(const EntityGraph& entityGraph, Activity& activity, TickRecord& record)
        : m_entityGraph(entityGraph), m_activity(activity), m_record(record)
    {
    }

    /// One tick: due firings arrive, timers run, and movers go on.
    void advance();
    /// As a connection would.
    Reaction perform(Action action, const Part& part);

    /// The player is in the part's volume or zone, or touches it. True if it acts.
    bool meet(const Part& part, const Vec3& playerAt);
    /// Call it after a tick's meetings: the player has left the parts that it did not meet.
    void endMeetings();
    /// A door that swings away does so from `playerAt`.
    void use(const Part& part, const Vec3& playerAt);
    /// Keeps a volume from acting until the player has left it.
    void rest(const Part& volume);
    /// Adds the event of a teleporter, a kill volume or a goal that has acted.
    void announce(const Part& volume);

    /// Takes back a mover's latest step, and turns it around if it is one that reverses.
    void block(const Part& mover, const Activity& before);
    void intervene(const Intervention& change);

private:
    /// Outlasts the next tick's count-down, so that a rest that is renewed on every tick never ends.
    static constexpr int untilNextTick = 2;

    void deliver(const Activity::Firing& firing);
    Reaction receive(const Part& source, Action action, const Part& target);
    void send(const Part& source, Signal signal);
    void signalLights(const Part& source, Signal signal);
    void queue(const Part& source, int output);
    void note(LogicStep step, const Part& target);
    /// Why the part ignores everything; `Acted` when it does not.
    Reaction availability(const Part& part) const;
    /// False if a need does not hold. Otherwise takes what the part spends.
    bool unlock(const Part& part);
    Reaction fire(const Part& part, const std::optional<Vec3>& playerAt, bool isLocked);
    /// Switches a part that firings switch. Empty if the firing is to go on as any other.
    std::optional<Reaction> wake(const Part& part);
    Reaction flip(const Part& master, Id source);
    Reaction setGlobal(const Part& master, Action action, bool toggles);
    Reaction enter(const Part& volume);
    void trip(const Part& volume);
    Reaction setSwitch(const Part& part, bool on);

    // Movers.
    void put(const Part& part, const PartState& state);
    PartState advanced(const Part& part, PartState state);
    Reaction open(const Part& mover, const std::optional<Vec3>& playerAt, bool isLocked);
    Reaction call(const Part& elevator, Id corner);
    Reaction close(const Part& mover);
    bool isClosedByFiring(const Part& mover) const;
    void setOff(const Part& door, const std::optional<Vec3>& playerAt);
    PartState running(const Part& runner, bool runs, double time, bool backwards) const;

    const EntityGraph& m_entityGraph;
    Activity& m_activity;
    TickRecord& m_record;
};

} // namespace brushwalk
