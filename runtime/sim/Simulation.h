#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// One player in a map, a tick at a time. It has no clock: the same inputs always give the same states.
/// The map and its world must outlive it, and may be edited between ticks.
class Simulation {
public:
    /// A start inside a solid is moved to free space nearby; failing that, the state is `trapped`.
    Simulation(const Map& map, const CollisionWorld& world, const Placement& start);

    void step(const Input& input);

    const State& state() const { return m_state; }
    void restore(const State& state);
    /// Those of the latest tick, in the order in which they happened.
    const std::vector<Impact>& impacts() const { return m_impacts; }
    const Player& player() const { return m_map->player(); }
    /// Whether a fall straight down from here would ever end.
    bool hasAnythingBelow() const;

private:
    void returnToStart(const Body& body);
    void pressButtons(const Body& body, const Input& input);
    void turn(const Input& input);
    void escapeSolids(const Body& body);
    std::optional<Trace> findFooting(const Body& body);
    void walk(const Body& body, const Input& input);
    void placeCamera(const Body& body);

    const Map* m_map;
    const CollisionWorld* m_world;
    State m_state;
    std::vector<Impact> m_impacts;
};

} // namespace brushwalk
