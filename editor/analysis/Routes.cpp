#include "editor/analysis/Routes.h"

#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"
#include "runtime/review/ReplayVerdict.h"
#include "runtime/review/Retrace.h"
#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

/// The box that a route must reach: wide enough to outlast small edits, and too low to be met from the foot of a step.
Bounds boxAround(const Player& player, const Vec3& position)
{
    const double reach = player.box().size().x;
    const Vec3 margins{reach, player.flies() ? reach : 8, reach};
    return {glm::floor(position - margins), glm::ceil(position + margins)};
}

/// Describes how a failed route ended. What blocked the player longest is the likeliest cause.
std::string whatCameOfIt(const State& last, const EncounterLog& log)
{
    const auto held = [](const Encounter& each) { return each.blocked() ? each.lastTick - each.first.tick + 1 : 0; };
    const auto longest = std::ranges::max_element(log.entries(), {}, held);
    const std::string end = "It ended at " + readable(glm::round(last.position));
    return longest == log.entries().end() || !longest->blocked()
               ? end
               : end + ", and was held longest by " + nameOfHit(longest->first.trace) + " from tick " +
                     std::to_string(longest->first.tick) + ": " + longest->why.text;
}

/// What a tester is likely to mean by a play: the goals that it touched, in about its time, without dying. The box
/// where it ended is left out when it ended at a goal.
std::vector<Walk::Expectation> proposalsFor(const Walk& route, const Map& map, const CollisionWorld& world,
                                            const Bounds& end)
{
    using enum Walk::Expectation::Kind;
    constexpr std::int64_t lingering = std::int64_t{5} * ticksPerSecond;
    const auto allowance = [](std::int64_t tick) {
        return (tick + tick / 10) / ticksPerSecond * ticksPerSecond + ticksPerSecond;
    };
    std::vector<Walk::Expectation> goals;
    std::optional<std::int64_t> lastGoal;
    std::optional<std::int64_t> arrival;
    bool dies = false;
    Simulation simulation(map, world, *route.start);
    const State& state = simulation.state();
    for (Replay replay(route); !replay.finished();) {
        replay.advance(simulation);
        arrival = !arrival && end.contains(state.position) ? state.tick : arrival;
        for (const Event& event : simulation.events()) {
            dies = dies || event.isDeath();
            const std::string name = event.kind == Event::Kind::Goal ? goalNameOf(*map.entity(event.entity)) : "";
            if (!name.empty() && std::ranges::count(goals, name, &Walk::Expectation::goal) == 0) {
                goals.push_back({.kind = Goal, .goal = name, .within = allowance(state.tick)});
                lastGoal = state.tick;
            }
        }
    }
    if (!lastGoal || *lastGoal + lingering < state.tick) {
        goals.push_back({.box = end, .within = allowance(arrival.value_or(state.tick))});
    }
    if (!dies) {
        goals.push_back({.kind = Survive});
    }
    return goals;
}

std::string nameOrNumber(const Result<Walk>& route, std::size_t index)
{
    return route && !route->name.empty() ? route->name : "route " + std::to_string(index + 1);
}

} // namespace

std::string nameOfRoute(const Map& map, std::size_t index)
{
    return nameOrNumber(parseWalk(map.routes.at(index), {}), index);
}

RouteOutcome runRoute(const Map& map, const CollisionWorld& world, std::size_t index, const std::string& file,
                      const std::stop_token& stop)
{
    const Result<Walk> walk = parseWalk(map.routes.at(index), file);
    RouteOutcome outcome{nameOrNumber(walk, index)};
    const Result<Placement> start = walk ? walk->startIn(map) : std::unexpected(walk.error());
    if (!start) {
        outcome.failures = {start.error()};
        return outcome;
    }
    Simulation simulation(map, world, *start);
    const bool startsTrapped = simulation.state().trapped;
    Replay replay(*walk, map);
    EncounterLog log;
    while (!replay.finished() && !stop.stop_requested()) {
        const Vec3 from = simulation.state().position;
        replay.advance(simulation);
        log.add(simulation, from);
    }
    outcome.ticks = simulation.state().tick;
    outcome.failures = replay.failures();
    if (!outcome.passed()) {
        outcome.failures.back().what += ". " + whatCameOfIt(simulation.state(), log);
    }
    for (std::size_t expectation = 0; expectation < walk->expectations.size(); ++expectation) {
        outcome.held.push_back(replay.holds(expectation));
    }
    if (walk->expectations.empty()) {
        outcome.failures.push_back(
            {file, map.routes[index].line, "it has no box, goal or other expectation, so it tests nothing"});
    } else if (walk->length() == 0) {
        outcome.failures.push_back({file, map.routes[index].line, "it has no ticks, so it tests nothing"});
    }
    if (startsTrapped) {
        outcome.failures.push_back({file, map.routes[index].line, "it starts inside a solid, so it tests nothing"});
    }
    if (usesNoClip(*walk)) {
        outcome.failures.push_back(
            {file, map.routes[index].line, "it uses no-clip, so it does not show that a player can get there"});
    }
    return outcome;
}

Result<Walk> routeFrom(const Timeline& timeline, const Map& map, const CollisionWorld& world)
{
    const Bounds goal = boxAround(map.player(), timeline.simulation().state().position);
    if (timeline.hasInterventions()) {
        return refusal(
            "Not pinned: items or flags were changed by hand in this play, so it does not show what a player can do");
    }
    std::optional<Walk> retraced = retrace(timeline, map, world, goal);
    if (!retraced) {
        return refusal(
            "Not pinned: on the edited map this play no longer gets here. Run it again, or play the route again");
    }
    Walk route = std::move(*retraced);
    route.expectations = proposalsFor(route, map, world, goal);
    if (goal.contains(Simulation(map, world, *route.start).state().position)) {
        std::erase_if(route.expectations, std::mem_fn(&Walk::Expectation::hasBox));
    }
    if (std::ranges::none_of(route.expectations, &Walk::Expectation::isAim)) {
        return refusal(
            "Not pinned: the route would end where it starts, and so could never fail. Play further, or scrub back");
    }
    if (usesNoClip(route)) {
        return refusal("Not pinned: this play uses no-clip, so it does not show that a player can get here");
    }
    // A route from a named spawn follows it when it is moved.
    for (const Entity* spawn : map.spawns()) {
        if (!spawn->name.empty() && route.start && findSpawn(map, spawn->name) == *route.start) {
            route.start.reset();
            route.spawn = spawn->name;
        }
    }
    return route;
}

} // namespace brushwalk
