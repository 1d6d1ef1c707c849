#include "editor/analysis/Reach.h"

#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

using Way = Reach::Way;

constexpr int longestTry = 15 * ticksPerSecond;
constexpr int stalledTicks = 15;
/// A jump is tried from each of this many ticks before the walk's end.
constexpr int takeOffs = 45;

struct Attempt {
    std::vector<Vec3> path;
    bool arrived = false;
    bool stepped = false;
    /// The last tick before the player left the ground or stopped getting nearer.
    int lastGoodTick = 0;
    bool leftGround = false;
    double nearest = std::numeric_limits<double>::infinity();
};

Attempt attempt(Simulation& simulation, State start, const Vec3& goal, const Input& gait, int jumpTick)
{
    const Player& player = simulation.player();
    const double reach = std::min(player.box().size().x, player.box().size().z) / 2;
    start.velocity = start.look().forward * player.walkSpeed *
                     (gait.run ? player.runFactor : (gait.crouch ? player.crouchSpeedFactor : 1));
    simulation.restore(start);
    Attempt tried{.path = {start.position}};
    double leastWay = std::numeric_limits<double>::infinity();
    for (int tick = 0, stalled = 0; tick < longestTry && stalled < stalledTicks; ++tick) {
        const State& state = simulation.state();
        const double way = glm::dot(goal - state.position, start.look().forward);
        Input input = gait;
        // Above the goal the player brakes, so as to land on it.
        input.forward = way > 0 ? 1 : -1;
        input.jump = tick == jumpTick;
        simulation.step(input);
        if (std::ranges::any_of(simulation.events(), &Event::movesPlayer)) {
            break;
        }
        tried.path.push_back(state.position);
        tried.stepped =
            tried.stepped || std::ranges::count(simulation.impacts(), Response::Step, &Impact::response) > 0;
        tried.leftGround = tried.leftGround || state.motion != Motion::Standing;
        const Vec3 miss = goal - state.position - worldUp * player.mins.y;
        tried.nearest = std::min(tried.nearest, glm::length(miss));
        const bool gains = std::abs(way) < leastWay - tolerance::skin;
        leastWay = std::min(leastWay, std::abs(way));
        stalled = gains || state.motion != Motion::Standing ? 0 : stalled + 1;
        tried.lastGoodTick = gains && !tried.leftGround ? tick + 1 : tried.lastGoodTick;
        // On a slope the box rests on its upper edge, above the ground under its middle.
        if (state.motion == Motion::Standing && largestComponent(glm::abs(horizontal(miss))) <= reach + 1 &&
            miss.y < 1 && miss.y > -2 * reach - 1) {
            const std::optional<Trace> ground = simulation.body().groundBelow(state.position, 1);
            tried.arrived = miss.y > -1 || (ground && !ground->plane.isAxial());
        }
        if (tried.arrived || (state.motion == Motion::Falling && miss.y > player.box().size().y &&
                              state.position.y < start.position.y)) {
            break;
        }
    }
    return tried;
}

} // namespace

Reach findReach(Simulation& simulation, const Vec3& from, const Vec3& to)
{
    const Player& player = simulation.player();
    if (player.flies()) {
        return {Way::Flies};
    }
    simulation.restart({from - worldUp * player.mins.y, yawOf(to - from)});
    State start = simulation.state();
    start.cameraMode = CameraMode::First;
    if (start.trapped ||
        start.position.y > from.y - player.mins.y + largestComponent(horizontal(player.box().size()))) {
        return {Way::NoRoom};
    }
    const std::optional<Trace> ground = simulation.body().groundBelow(start.position, player.stepHeight);
    if (!ground) {
        return {Way::NoFooting};
    }
    start.position = ground->impact;
    start.motion = Motion::Standing;

    Attempt best = attempt(simulation, start, to, {}, -1);
    if (best.arrived) {
        return {best.leftGround ? Way::Drop : (best.stepped ? Way::Step : Way::Walk), best.path};
    }
    if (const Attempt crouched = attempt(simulation, start, to, {.crouch = true}, -1); crouched.arrived) {
        return {Way::Crouch, crouched.path};
    }
    for (const bool run : {false, true}) {
        const int last = attempt(simulation, start, to, {.run = run}, -1).lastGoodTick;
        for (int tick = last; tick >= std::max(0, last - takeOffs); --tick) {
            Attempt jumped = attempt(simulation, start, to, {.run = run}, tick);
            if (jumped.arrived) {
                return {run ? Way::RunningJump : Way::Jump, jumped.path};
            }
            if (jumped.nearest < best.nearest) {
                best = std::move(jumped);
            }
        }
    }
    return {Way::None, best.path};
}

std::string describe(Reach::Way way, const Player& player)
{
    const std::string limits = " (steps up to " + readable(player.stepHeight) + ", slopes to " +
                               readable(player.maxSlope) + "°, jumps " + readable(player.jumpHeight) + " high)";
    switch (way) {
    case Way::Walk:
        return "can be walked" + limits;
    case Way::Step:
        return "can be stepped" + limits;
    case Way::Drop:
        return "can be walked, with a drop" + limits;
    case Way::Crouch:
        return "needs a crouch (the player is " + readable(player.box().size().y) + " tall)";
    case Way::Jump:
        return "needs a jump" + limits;
    case Way::RunningJump:
        return "needs a running jump" + limits;
    case Way::None:
        return "out of reach" + limits;
    case Way::NoFooting:
    case Way::NoRoom:
    case Way::Flies:
        break;
    }
    return std::string(way == Way::NoRoom ? "no room at the start"
                                          : (way == Way::Flies ? "the player flies" : "no ground at the start")) +
           " (the player is " + readable(player.box().size().x) + " wide and " + readable(player.box().size().y) +
           " tall)";
}

} // namespace brushwalk
