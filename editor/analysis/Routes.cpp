#include "editor/analysis/Routes.h"

#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

/// Wide enough to outlast small edits, and too low to be met from the foot of a step.
Bounds boxAround(const Player& player, const Vec3& position)
{
    const double reach = player.box().size().x;
    const Vec3 margins{reach, player.flies() ? reach : 8, reach};
    return {glm::floor(position - margins), glm::ceil(position + margins)};
}

} // namespace

std::string nameOfRoute(const Map& map, std::size_t index)
{
    const Result<Walk> walk = parseWalk(map.routes.at(index), {});
    return walk && !walk->name.empty() ? walk->name : "route " + std::to_string(index + 1);
}

RouteOutcome runRoute(const Map& map, const CollisionWorld& world, std::size_t index, const std::string& file,
                      const std::stop_token& stop)
{
    RouteOutcome outcome{nameOfRoute(map, index)};
    const Result<Walk> walk = parseWalk(map.routes.at(index), file);
    const Result<Placement> start = walk ? walk->startIn(map) : std::unexpected(walk.error());
    if (!start) {
        outcome.failures = {start.error()};
        return outcome;
    }
    Simulation simulation(map, world, *start);
    Replay replay(*walk, map);
    while (!replay.finished() && !stop.stop_requested()) {
        replay.advance(simulation);
    }
    outcome.ticks = simulation.state().tick;
    outcome.failures = replay.failures();
    for (std::size_t expectation = 0; expectation < walk->expectations.size(); ++expectation) {
        outcome.held.push_back(replay.holds(expectation));
    }
    if (walk->expectations.empty()) {
        outcome.failures.push_back({file, map.routes[index].line, "it has no reach or avoid box, so it tests nothing"});
    }
    return outcome;
}

Walk routeFrom(const Timeline& timeline, const Map& map, const CollisionWorld& world)
{
    Walk route{.start = timeline.walk().start,
               .inputs = timeline.inputsBetween(0, timeline.tick()),
               .expectations = {{.box = boxAround(map.player(), timeline.simulation().state().position)}}};
    Simulation simulation(map, world, *route.start);
    Replay replay(route);
    while (!replay.finished()) {
        replay.advance(simulation);
    }
    if (!replay.holds(0)) {
        route.expectations[0].box = boxAround(map.player(), simulation.state().position);
    }
    // A route from a named spawn follows it when it is moved.
    for (const Entity* spawn : map.spawns()) {
        if (!spawn->name.empty() && findSpawn(map, spawn->name) == *timeline.walk().start) {
            route.start.reset();
            route.spawn = spawn->name;
        }
    }
    return route;
}

} // namespace brushwalk
