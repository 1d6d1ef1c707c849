#pragma once

#include "runtime/parts/EntityLogic.h"
#include "runtime/sim/Body.h"
#include "runtime/sim/NearParts.h"
#include "runtime/sim/State.h"
#include "runtime/sim/Usable.h"

namespace brushwalk {

/// Where the player and the map's parts act on each other. Only the parts near the player are ever posed, so a tick
/// costs the same in a map of any size. All that lasts beyond a tick is in the State.
class Surroundings {
public:
    explicit Surroundings(const Map& map);

    const EntityGraph& entityGraph() const { return *m_entityGraph; }
    /// The poses of the parts that `gather` found.
    const std::vector<PosedEntity>& poses() const { return m_poses; }
    const ClosePoses& closePoses() const { return m_close; }

    const Activity& activityAtStart() const { return m_atStart; }

    /// Reserves the lists that a tick fills, here and in the state.
    void makeRoom(State& state);
    /// Takes up the edits made to the map since the last call.
    void follow(const Map& map, State& state);
    /// Takes up another version of the map, whatever its revision.
    void adopt(const Map& map, State& state);
    /// Finds the parts that the player or its camera could meet in this tick.
    void gather(const Player& player, const State& state);

    /// Advances every part by a tick. Those that are near carry or push the player, or are blocked by it.
    void moveParts(const Body& body, State& state, std::vector<Impact>& impacts, TickRecord& record);
    /// Adds the ground's velocity to a player who has just left a mover, and takes it from one who has landed on one.
    void passOnSpeed(const Body& body, State& state, bool wasStanding) const;
    /// Activates the doors and volumes that the player has met on its way from `from`.
    void sense(const Body& body, State& state, const Vec3& from, TickRecord& record);

    /// A teleporter that the player has been sent into does not act until the player has left it.
    void arrive(const Body& body, State& state, TickRecord& record);
    void use(const Body& body, State& state, TickRecord& record);

private:
    bool isClose(const Part& part, const NearParts::Placed& placed) const;
    void place(const Part& part, const NearParts::Placed& placed);
    bool opens(const Part& door, const Body& body, const State& state) const;

    std::shared_ptr<const EntityGraph> m_entityGraph;
    Activity m_atStart;
    std::int64_t m_revision;
    /// The most that any part's patches reach beyond its `drawn` box.
    double m_overhang;
    NearParts m_parts;
    /// Indices of `m_parts`.
    std::vector<int> m_near;
    std::vector<PosedEntity> m_poses;
    ClosePoses m_close;
    /// The activity before this tick's step.
    Activity m_before;
    /// The velocity of the ground that the player stood on as this tick began.
    Vec3 m_groundVelocity{0};
    UseScratch m_useScratch;
};

} // namespace brushwalk
