#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"
#include "runtime/sim/Surroundings.h"

namespace brushwalk {

/// One player in a map, a tick at a time. It has no clock: the same inputs always give the same states. The map and its
/// world must outlive it, and may be edited between ticks. A copy is cheap and independent. The lists that a tick fills
/// are reserved at the start.
class Simulation {
public:
    /// A start inside a solid is moved to free space nearby; failing that, the state is `trapped`.
    Simulation(const Map& map, const CollisionWorld& world, const Placement& start);

    /// Begins anew, as a simulation made with this start would.
    void restart(const Placement& start);
    void step(const Input& input);
    /// As `step`, and returns the body's sweeps in the order in which it made them.
    std::vector<SweepRecord> stepLogged(const Input& input);
    /// Goes on from the same state in another version of the map, or takes up its edits without waiting for a tick.
    void moveTo(const Map& map, const CollisionWorld& world);

    const State& state() const { return m_state; }
    void restore(const State& state);
    /// The impacts of the latest tick, in the order in which they happened.
    const std::vector<Impact>& impacts() const { return m_impacts; }
    const std::vector<Event>& events() const { return m_record.events; }
    /// What there was to hear.
    const std::vector<Event>& cues() const { return m_record.cues; }
    const std::vector<LogicStep>& logic() const { return m_record.logic; }
    const std::vector<LightSignal>& lightSignals() const { return m_record.lights; }
    /// Changes the state as no input could, for a tester.
    void intervene(const Intervention& change);

    const Map& map() const { return *m_map; }
    const Player& player() const { return m_map->player(); }
    const EntityGraph& entityGraph() const { return m_surroundings.entityGraph(); }
    /// The player's shape as it is now, among the movers near it. It is valid until the next step.
    Body body() const
    {
        return {*m_world,    player(), &m_surroundings.poses(),     m_state.crouched,
                &m_vicinity, m_log,    &m_surroundings.closePoses()};
    }
    /// The poses of the entities that are not in their authored pose, for queries on the world.
    std::vector<PosedEntity> poses() const { return m_state.activity.poses(entityGraph()); }
    /// Whether a fall straight down from here would ever end.
    bool hasAnythingBelow() const;

private:
    void makeRoom();
    void lookAround();
    void putAt(const Placement& placement, const Vec3& velocity = Vec3{0});
    void pressButtons(const Input& input);
    void turn(const Input& input);
    Body walkerBody();
    void escapeSolids();
    void move(const Input& input);
    void meetFate(const Vec3& from);
    void respawn(Event& death);
    void addCues(Motion before, const Vec3& from);
    void placeCamera();

    Vicinity m_vicinity;
    Foothold m_foothold;
    /// The world's version, the box and the filter that the foothold is of, and the poses around it.
    std::tuple<std::uint64_t, Bounds, Contents, Collide, std::uint32_t> m_footholdSetting;
    std::vector<PosedEntity> m_footholdPoses;
    const Map* m_map;
    const CollisionWorld* m_world;
    Surroundings m_surroundings;
    State m_state;
    std::vector<Impact> m_impacts;
    TickRecord m_record;
    /// Only during `stepLogged`.
    std::vector<SweepRecord>* m_log = nullptr;
};

} // namespace brushwalk
