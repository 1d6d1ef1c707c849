#include "runtime/sim/Steering.h"

#include <algorithm>

namespace brushwalk {
namespace {

Vec3 wantedVelocity(const Player& player, double yaw, const Input& input)
{
    Vec2 stick{input.strafe, input.forward};
    stick /= std::max(1.0, glm::length(stick));
    if (input.run && !player.runForwardOnly) {
        stick *= player.runFactor;
    } else if (input.run && stick.y > 0) {
        stick.y *= player.runFactor;
    }
    const Orientation heading = Orientation::fromAngles(yaw);
    return (heading.right * stick.x + heading.forward * stick.y) * player.walkSpeed;
}

Vec3 movedTowards(const Vec3& velocity, const Vec3& target, double mostChange)
{
    const double difference = glm::length(target - velocity);
    return difference <= mostChange ? target : velocity + (target - velocity) * (mostChange / difference);
}

Vec3 braked(const Vec3& velocity, double friction, double stopSpeed)
{
    return movedTowards(velocity, Vec3{0}, std::max(glm::length(velocity), stopSpeed) * friction * secondsPerTick);
}

} // namespace

Vec3 steeredVelocity(const Player& player, const State& state, const Input& input)
{
    const bool grounded = state.motion == Motion::Standing;
    const Vec3 velocity = horizontal(state.velocity);
    const Vec3 slowed = braked(velocity, grounded ? player.friction : player.airFriction, player.stopSpeed);
    const Vec3 wanted = wantedVelocity(player, state.yaw, input);
    const double wantedSpeed = glm::length(wanted);
    if (wantedSpeed == 0) {
        return slowed;
    }
    const double gainPerSpeed = (grounded ? player.acceleration : player.airAcceleration) * secondsPerTick;
    if (player.steering == Steering::Direct) {
        return movedTowards(velocity, wanted, gainPerSpeed * std::max(wantedSpeed, glm::length(velocity)));
    }
    const Vec3 direction = wanted / wantedSpeed;
    const double lacking =
        (grounded ? wantedSpeed : std::min(wantedSpeed, player.airSpeed)) - glm::dot(slowed, direction);
    return slowed + direction * std::clamp(lacking, 0.0, gainPerSpeed * wantedSpeed);
}

} // namespace brushwalk
