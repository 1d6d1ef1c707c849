#include "runtime/sim/Steering.h"

#include <algorithm>

namespace brushwalk {
namespace {

Vec2 stickOf(const Player& player, const Input& input)
{
    Vec2 stick{input.strafe, input.forward};
    stick /= std::max(1.0, glm::length(stick));
    if (input.run && !player.runForwardOnly) {
        stick *= player.runFactor;
    } else if (input.run && stick.y > 0) {
        stick.y *= player.runFactor;
    }
    return stick;
}

Vec3 wantedVelocity(const Player& player, const State& state, const Input& input)
{
    const Vec2 stick = stickOf(player, input);
    const Orientation heading = Orientation::fromAngles(steeringYaw(state));
    const bool creeps = state.crouched && state.motion == Motion::Standing;
    return (heading.right * stick.x + heading.forward * stick.y) *
           (player.walkSpeed * (creeps ? player.crouchSpeedFactor : 1));
}

} // namespace

double steeringYaw(const State& state)
{
    return state.cameraMode == CameraMode::Top ? 0 : state.yaw;
}

Vec3 freeDirection(const State& state, const Input& input)
{
    const Orientation axes = state.attitude || state.cameraMode != CameraMode::Top ? state.look() : Orientation();
    const double lift = (input.jump ? 1.0 : 0.0) - (input.crouch ? 1.0 : 0.0);
    const Vec3 direction =
        axes.forward * input.forward + axes.right * input.strafe + (state.attitude ? axes.up : worldUp) * lift;
    return direction / std::max(1.0, glm::length(direction));
}

Vec3 movedTowards(const Vec3& velocity, const Vec3& target, double mostChange)
{
    const double difference = glm::length(target - velocity);
    return difference <= mostChange ? target : velocity + (target - velocity) * (mostChange / difference);
}

Vec3 steeredTowards(const Vec3& velocity, const Vec3& wanted, double acceleration)
{
    return movedTowards(velocity, wanted,
                        acceleration * secondsPerTick * std::max(glm::length(wanted), glm::length(velocity)));
}

Vec3 braked(const Vec3& velocity, double friction, double stopSpeed)
{
    return movedTowards(velocity, Vec3{0}, std::max(glm::length(velocity), stopSpeed) * friction * secondsPerTick);
}

Vec3 steeredVelocity(const Player& player, const State& state, const Input& input)
{
    const bool grounded = state.motion == Motion::Standing;
    const Vec3 velocity = horizontal(state.velocity) - state.drift;
    const Vec3 slowed =
        braked(velocity, grounded ? player.friction : (state.thrown ? 0 : player.airFriction), player.stopSpeed);
    const Vec3 wanted = wantedVelocity(player, state, input);
    const double wantedSpeed = glm::length(wanted);
    if (wantedSpeed == 0) {
        return slowed;
    }
    const double acceleration = grounded ? player.acceleration : player.airAcceleration;
    if (player.steering == Steering::Direct && !state.thrown) {
        return steeredTowards(velocity, wanted, acceleration);
    }
    const Vec3 direction = wanted / wantedSpeed;
    const double lacking =
        (grounded ? wantedSpeed : std::min(wantedSpeed, player.airSpeed)) - glm::dot(slowed, direction);
    return slowed + direction * std::clamp(lacking, 0.0, acceleration * secondsPerTick * wantedSpeed);
}

} // namespace brushwalk
