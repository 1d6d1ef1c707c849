#pragma once

#include "runtime/sim/Simulation.h"

#include <stdexcept>

namespace brushwalk::test {

/// A simulation that keeps its history, and throws if a tick ever ends inside a solid.
class Trial {
public:
    explicit Trial(Map level, const Placement& start = {})
        : map(std::move(level)), world(map), simulation(map, world, start)
    {
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    const State& run(int ticks, const Input& input = {})
    {
        for (int tick = 0; tick < ticks; ++tick) {
            simulation.step(input);
            states.push_back(simulation.state());
            impacts.insert(impacts.end(), simulation.impacts().begin(), simulation.impacts().end());
            events.insert(events.end(), simulation.events().begin(), simulation.events().end());
            if (!state().noClip && !fits()) {
                throw std::runtime_error("inside a solid: " + tickJson(state(), simulation.impacts()));
            }
        }
        return state();
    }

    /// Among all movers, and not only those that the simulation takes to be near.
    bool fits() const
    {
        const std::vector<PosedEntity> poses = simulation.poses();
        return Body(world, map.player(), &poses, state().crouched).fitsAt(state().position);
    }
    void edit(const MapChange& change) { world.update(map, map.touchedBy(change, map.apply(change))); }
    Pose poseOf(Id entity) const { return state().activity.poseOf(*simulation.entityGraph().partOf(entity)).pose; }
    bool met(Event::Kind kind) const { return std::ranges::count(events, kind, &Event::kind) > 0; }

    const State& state() const { return simulation.state(); }
    double peak() const
    {
        return std::ranges::max(states, {}, [](const State& each) { return each.position.y; }).position.y;
    }
    bool alwaysStood() const
    {
        return std::ranges::all_of(states, [](const State& each) { return each.motion == Motion::Standing; });
    }
    bool responded(Response response) const { return std::ranges::count(impacts, response, &Impact::response) > 0; }

    Map map;
    CollisionWorld world;
    Simulation simulation;
    std::vector<State> states;
    std::vector<Impact> impacts;
    std::vector<Event> events;
};

} // namespace brushwalk::test
