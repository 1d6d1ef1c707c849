#pragma once

#include "runtime/parts/Activity.h"

namespace brushwalk {

/// Runs the logic of doors, movers and triggers on an Activity.
class EntityLogic {
public:
    /// A part with a message is added to `spoke` when it fires.
    EntityLogic(const EntityGraph& entityGraph, Activity& activity, std::vector<Id>& spoke)
        : m_entityGraph(entityGraph), m_activity(activity), m_spoke(spoke)
    {
    }

    /// One tick: due firings arrive, timers run, and movers go on.
    void advance();
    /// Activates the part, as a trigger or the use key would. A door that swings away does so from `playerAt`.
    void fire(const Part& part, const std::optional<Vec3>& playerAt = std::nullopt);
    /// Opens a door, or keeps it open.
    void holdOpen(const Part& door, const Vec3& playerAt);
    /// Whether a volume is ready; if so, it fires its targets and rests.
    bool trip(const Part& volume);
    /// Takes back a mover's latest step, and turns it around if it is one that reverses.
    void block(const Part& mover, const Activity& before);
    /// After the map has been edited: drops what no longer fits the part of its id, and starts parts that are new.
    void adopt(const EntityGraph& former);

private:
    void send(const Part& source);
    void setOff(const Part& door, const std::optional<Vec3>& playerAt);
    void fireDoor(const Part& door, const std::optional<Vec3>& playerAt);
    void setRunning(const Part& runner, bool running, double time, bool backwards);
    PartState advanced(const Part& part, PartState state);

    const EntityGraph& m_entityGraph;
    Activity& m_activity;
    std::vector<Id>& m_spoke;
};

} // namespace brushwalk
