#include "runtime/sim/Walking.h"

#include "runtime/sim/AirMove.h"
#include "runtime/sim/Climbing.h"
#include "runtime/sim/GroundMove.h"
#include "runtime/sim/Steering.h"
#include "runtime/sim/Swimming.h"

#include <cmath>

namespace brushwalk {
namespace {

/// Degrees a tick.
constexpr double topDownTurn = 15;

void faceTheWay(State& state, const Input& input)
{
    if (input.forward != 0 || input.strafe != 0) {
        const double turn = wrapDegrees(yawOf({input.strafe, 0, -input.forward}) - state.yaw);
        state.yaw = wrapDegrees(state.yaw + std::clamp(turn, -topDownTurn, topDownTurn));
    }
}

} // namespace

void takeStance(const Body& body, State& state, bool crouch)
{
    const Player& player = body.player();
    const bool isAirborne = state.motion == Motion::Jumping || state.motion == Motion::Falling;
    if (crouch && isAirborne && player.airCrouch == AirCrouch::Never) {
        return;
    }
    const Body changed = body.withCrouch(crouch);
    const double rise = isAirborne ? (crouch ? player.tuck() : -player.tuck()) : 0;
    if (crouch || changed.fitsAt(state.position + worldUp * rise)) {
        state.crouched = crouch;
        state.crouchLag += body.eyeHeight() - changed.eyeHeight() - rise;
        state.position.y += rise;
    }
}

/// A falling body is left to land by its own sweep, so that the landing is an impact.
std::optional<Trace> findFooting(const Body& body, State& state)
{
    if (state.motion != Motion::Standing && state.velocity.y != 0) {
        return std::nullopt;
    }
    const std::optional<Trace> ground = body.groundBelow(state.position, 4 * tolerance::skin);
    state.motion = ground ? Motion::Standing : Motion::Falling;
    // Rounding in the probe must not make a body at rest tremble.
    if (ground && std::abs(ground->impact.y - state.position.y) > tolerance::touching) {
        state.position = ground->impact;
    }
    return ground;
}

void walk(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts)
{
    const Player& player = body.player();
    if (state.cameraMode == CameraMode::Top) {
        faceTheWay(state, input);
    }
    const Sweep around = body.query(state.position, Vec3{0}, player.ladderReach);
    const bool isHeld = body.contentsAlong(around, contents::ladder | contents::water | contents::lava) != 0 &&
                        (climb(body, state, input, impacts) || swim(body, state, input, impacts));
    const std::optional<Trace> ground = isHeld ? std::nullopt : findFooting(body, state);
    if (isHeld || ground) {
        state.drift = Vec3{0};
        state.thrown = false;
    }
    if (isHeld) {
        return;
    }
    state.velocity = steeredVelocity(player, state, input) + state.drift + worldUp * state.velocity.y;
    if (ground && input.jump && !state.jumpSpent && player.jumpHeight * player.gravity > 0) {
        state.jumpSpent = !player.repeatJump;
        state.motion = Motion::Jumping;
        state.velocity.y = std::sqrt(2 * player.gravity * player.jumpHeight);
    }
    if (state.motion == Motion::Standing) {
        moveOnGround(body, state, state.velocity * secondsPerTick, ground->plane.normal, impacts);
    } else {
        const Vec3 before = horizontal(state.velocity);
        moveInAir(body, state, impacts);
        // After hitting a wall, what is left of the drift counts as the player's own velocity.
        state.drift = horizontal(state.velocity) == before ? state.drift : Vec3{0};
    }
}

} // namespace brushwalk
