#include "runtime/sim/Flight.h"

#include "runtime/sim/FreeMove.h"
#include "runtime/sim/Steering.h"

namespace brushwalk {

void turnInFlight(const Player& player, State& state, const Input& input)
{
    const Orientation rest;
    Quaternion attitude = state.attitude.value_or(turnAbout(rest.up, state.yaw) * turnAbout(rest.right, state.pitch));
    if (input.yaw != 0 || input.pitch != 0 || input.roll != 0) {
        if (player.body == BodyKind::Ship) {
            // Upside down, the same key must still turn the nose to the player's left.
            attitude = turnAbout(worldUp, (attitude * rest.up).y < 0 ? -input.yaw : input.yaw) * attitude;
        } else {
            attitude *= turnAbout(rest.up, input.yaw);
        }
        attitude = glm::normalize(attitude * turnAbout(rest.right, input.pitch) * turnAbout(rest.forward, input.roll));
    }
    state.attitude = attitude;
    const Vec3 nose = attitude * rest.forward;
    const double level = glm::length(horizontal(nose));
    state.yaw = level > tolerance::sameNormal ? yawOf(nose) : state.yaw;
    state.pitch = atan2Degrees(nose.y, level);
}

void fly(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts)
{
    const Player& player = body.player();
    state.motion = Motion::Flying;
    if (player.body == BodyKind::Ship) {
        state.velocity =
            (state.velocity + state.look().forward * (input.forward * player.thrust * secondsPerTick)) * player.damping;
        // Damping alone would never end the drift.
        state.velocity = glm::length(state.velocity) < 1e-3 ? Vec3{0} : state.velocity;
    } else if (!state.thrown) {
        const Vec3 wanted = freeDirection(state, input) * (player.walkSpeed * (input.run ? player.runFactor : 1));
        state.velocity = wanted == Vec3{0} ? braked(state.velocity, player.friction, player.stopSpeed)
                                           : steeredTowards(state.velocity, wanted, player.acceleration);
    }
    state.thrown = false;
    moveFreely(body, state, player.response, impacts);
}

void flyThroughWalls(const Player& player, State& state, const Input& input)
{
    state.motion = Motion::Flying;
    state.trapped = false;
    state.velocity = freeDirection(state, input) * (player.noClipSpeed * (input.run ? 2 : 1));
    state.position = glm::clamp(state.position + state.velocity * secondsPerTick, -worldLimit, worldLimit);
}

} // namespace brushwalk
