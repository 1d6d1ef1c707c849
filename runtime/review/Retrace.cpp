#include "runtime/review/Retrace.h"

namespace brushwalk {
namespace {

/// The turns made in the ticks that are left out go to the next tick that is kept.
Walk withoutPushing(const Timeline& timeline, std::int64_t edited)
{
    Walk walk{.start = timeline.walk().start};
    Vec2 turn{0};
    std::int64_t tick = 0;
    for (const Walk::Stretch& stretch : timeline.inputsBetween(0, timeline.tick())) {
        for (const std::int64_t end = tick + stretch.ticks; tick < end; ++tick) {
            Input input = stretch.input;
            const double moved = glm::length(timeline.samples()[tick + 1].position - timeline.samples()[tick].position);
            turn += Vec2{input.yaw, input.pitch};
            if (tick >= edited || moved > tolerance::skin || input.use || (input.forward == 0 && input.strafe == 0)) {
                input.yaw = turn.x;
                input.pitch = turn.y;
                turn = Vec2{0};
                walk.append(input);
            }
        }
    }
    return walk;
}

Walk since(const Timeline& timeline, std::int64_t first)
{
    const State& now = timeline.simulation().state();
    Walk walk{.start = Placement{timeline.samples()[first].position, now.yaw, now.pitch},
              .inputs = timeline.inputsBetween(first, now.tick)};
    for (const Walk::Stretch& stretch : walk.inputs) {
        walk.start->yaw -= stretch.input.yaw * static_cast<double>(stretch.ticks);
        walk.start->pitch -= stretch.input.pitch * static_cast<double>(stretch.ticks);
    }
    return walk;
}

/// Up to its last tick in the box.
std::optional<Walk> cutAt(const Bounds& goal, const Walk& walk, const Map& map, const CollisionWorld& world)
{
    Simulation simulation(map, world, *walk.start);
    std::int64_t lastInside = walk.inputs.empty() && goal.contains(simulation.state().position) ? 0 : -1;
    for (Replay replay(walk); !replay.finished();) {
        replay.advance(simulation);
        lastInside = goal.contains(simulation.state().position) ? simulation.state().tick : lastInside;
    }
    if (lastInside < 0) {
        return std::nullopt;
    }
    Walk cut{.start = walk.start};
    for (const Walk::Stretch& stretch : walk.inputs) {
        if (lastInside > 0) {
            cut.inputs.push_back({std::min(stretch.ticks, lastInside), stretch.input});
        }
        lastInside -= stretch.ticks;
    }
    return cut;
}

} // namespace

std::optional<Walk> retrace(const Timeline& timeline, const Map& map, const CollisionWorld& world, const Bounds& goal)
{
    const std::int64_t edited = std::min(timeline.lastTickBeforeEdit(), timeline.tick());
    std::vector<Walk> candidates{
        {.start = timeline.walk().start, .inputs = timeline.inputsBetween(0, timeline.tick())}};
    if (edited > 0) {
        candidates.push_back(withoutPushing(timeline, edited));
        candidates.push_back(since(timeline, edited));
    }
    for (const Walk& candidate : candidates) {
        if (std::optional<Walk> walk = cutAt(goal, candidate, map, world)) {
            return walk;
        }
    }
    return std::nullopt;
}

} // namespace brushwalk
