#include "runtime/sim/Swimming.h"

#include "runtime/sim/FreeMove.h"
#include "runtime/sim/Steering.h"

#include <cmath>

namespace brushwalk {
namespace {

constexpr Contents liquids = contents::water | contents::lava;
/// A floating swimmer keeps this much more than `swimDepth` under water, so that it stays a swimmer.
constexpr double draught = 0.5;

/// How far the surface is above the point, which is in water; infinite when it is further than `within`.
double depthAt(const Body& body, const Vec3& point, double within)
{
    const Filter water{.contents = liquids, .collide = body.player().collide, .userFlags = 0};
    const Trace surface = body.probe({point + worldUp * within, point, droplet, water, 0});
    return surface.startSolid ? std::numeric_limits<double>::infinity() : surface.impact.y - point.y;
}

/// The rise that takes the feet onto a bank that the swimmer is pushing against; empty when there is none.
std::optional<double> riseOntoBank(const Body& body, const Vec3& feet, const Vec3& push, double mostRise)
{
    if (glm::length(push) < 0.1) {
        return std::nullopt;
    }
    const Vec3 reach = glm::normalize(push) * 2.0;
    const Trace wall = body.sweep(feet, reach);
    if (!wall.hit || wall.startSolid || body.canStandOn(wall.plane.normal) || wall.plane.normal.y < -0.5) {
        return std::nullopt;
    }
    const Vec3 top = body.sweep(feet, worldUp * mostRise, 0).impact;
    const Vec3 over = body.sweep(top, reach - horizontal(wall.plane.normal)).impact;
    const std::optional<Trace> bank = body.groundBelow(over, top.y - feet.y);
    return bank && bank->impact.y > feet.y + tolerance::skin ? std::optional(bank->impact.y - feet.y) : std::nullopt;
}

} // namespace

bool swim(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts)
{
    const Player& player = body.player();
    const double immersion = body.box().size().y * player.swimDepth;
    const Vec3 waterline = state.position + horizontal(body.box().center()) + worldUp * (body.box().min.y + immersion);
    // A leap out of the water is not slowed by it.
    if (state.motion == Motion::Jumping ||
        body.contentsAlong({waterline, waterline, droplet, body.filter()}, liquids) == 0) {
        return false;
    }
    state.motion = Motion::Swimming;
    const Vec3 direction = freeDirection(state, input);
    const Vec3 wanted = direction * player.swimSpeed + worldUp * (player.floatSpeed * (1 - glm::length(direction)));
    state.velocity = movedTowards(state.velocity, wanted,
                                  player.swimAcceleration * secondsPerTick *
                                      std::max(player.swimSpeed, glm::length(state.velocity)));

    const double nearSurface = body.box().size().y / 8;
    const double depth = depthAt(body, waterline, nearSurface + std::max(0.0, state.velocity.y) * secondsPerTick);
    state.velocity.y = std::min(state.velocity.y, (depth - draught) * ticksPerSecond);
    if (depth < nearSurface && wanted.y > -player.swimSpeed / 2 && player.gravity > 0) {
        constexpr double clearance = 6;
        if (const std::optional<double> rise =
                riseOntoBank(body, state.position, horizontal(direction), immersion + depth + player.waterExitHeight)) {
            state.velocity.y = std::sqrt(2 * player.gravity * (*rise + clearance));
            state.motion = Motion::Jumping;
            return true;
        }
    }
    moveFreely(body, state, WallResponse::Slide, impacts);
    return true;
}

} // namespace brushwalk
