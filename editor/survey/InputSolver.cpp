#include "editor/survey/InputSolver.h"

#include "editor/survey/SurveyWorld.h"
#include "runtime/sim/Steering.h"

namespace brushwalk::surveying {
namespace {

double accelerationOf(const Player& player, const State& state)
{
    const bool inAir = state.motion == Motion::Jumping || state.motion == Motion::Falling;
    return inAir ? player.airAcceleration : player.acceleration;
}

/// Direct steering changes the velocity by a share of the wanted speed, so a slow one has to be overstated.
Vec3 wishForDirect(const Vec3& current, const Vec3& velocity, double acceleration)
{
    const double share = std::clamp(acceleration * secondsPerTick, 0.001, 1.0);
    const Vec3 change = velocity - current;
    const bool isNear = glm::length(change) <= share * std::max(glm::length(velocity), glm::length(current));
    return isNear ? velocity : current + change / share;
}

Vec3 wishForQuake(const Vec3& slowed, const Vec3& velocity, double acceleration)
{
    const Vec3 direction = directionOf(velocity - slowed);
    const double change = glm::length(velocity - slowed);
    return direction *
           std::max(change / std::max(acceleration * secondsPerTick, 0.001), change + glm::dot(slowed, direction));
}

void pushStick(Input& input, const State& state, Vec3 stick)
{
    const Orientation axes =
        Orientation::fromAngles(state.cameraMode == CameraMode::Top ? 0 : wrapDegrees(state.yaw + input.yaw));
    stick /= std::max(1.0, glm::length(stick));
    // Rounded, so that a straight run is one stretch of a walk.
    const auto rounded = [](double value) { return std::round(value * 10000) / 10000 + 0.0; };
    input.forward = rounded(glm::dot(stick, axes.forward));
    input.strafe = rounded(glm::dot(stick, axes.right));
}

} // namespace

Vec3 approachVelocity(const Player& player, const State& state, const Vec3& way, double speed)
{
    const double braking =
        player.body == BodyKind::Ship ? 0.9 * player.thrust : 0.7 * accelerationOf(player, state) * player.walkSpeed;
    const double distance = glm::length(way);
    const double lag = braking * secondsPerTick / 2;
    const double stoppable = std::sqrt(lag * lag + 2 * braking * distance) - lag;
    return directionOf(way) * std::min({speed, stoppable, distance * ticksPerSecond});
}

Input walkerInput(const Player& player, const State& state, const Vec3& velocity, double turn)
{
    const bool grounded = state.motion == Motion::Standing;
    const Vec3 current = horizontal(state.velocity) - state.drift;
    const double acceleration = accelerationOf(player, state);
    const double friction = grounded ? player.friction : (state.thrown ? 0 : player.airFriction);
    const Vec3 wish = player.steering == Steering::Direct && !state.thrown
                          ? wishForDirect(current, velocity, acceleration)
                          : wishForQuake(braked(current, friction, player.stopSpeed), velocity, acceleration);
    Input input{.yaw = turn, .run = player.runFactor > 1 && glm::length(velocity) > player.walkSpeed + 1};
    const double speed = player.walkSpeed * (input.run ? player.runFactor : 1) *
                         (state.crouched && grounded ? player.crouchSpeedFactor : 1);
    pushStick(input, state, wish / std::max(speed, 1.0));
    return input;
}

Input swimmerInput(const Player& player, const State& state, const Vec3& way, double turn)
{
    // Aiming from where the body will be a moment on keeps it from swinging about the target.
    const Vec3 ahead = way - state.velocity * 0.1;
    Input input{.yaw = turn, .jump = ahead.y > 2, .crouch = ahead.y < -2};
    pushStick(input, state, horizontal(ahead) * (20 / std::max(player.swimSpeed, 1.0)));
    return input;
}

Input crouchedSwimmerInput(const Player& player, const State& state, const Vec3& way)
{
    const Vec3 ahead = way - state.velocity * 0.1;
    Input input = lookInput(player, state, ahead);
    input.forward = std::min(1.0, glm::length(ahead) * 20 / std::max(player.swimSpeed, 1.0));
    input.crouch = true;
    input.jump = true;
    return input;
}

Input flierInput(const Player& player, const State& state, const Vec3& velocity, const Vec3& nose)
{
    const bool runs =
        player.body == BodyKind::Drone && player.runFactor > 1 && glm::length(velocity) > player.walkSpeed + 1;
    const Vec3 push = player.body == BodyKind::Ship
                          ? (velocity / std::max(player.damping, 0.01) - state.velocity) /
                                std::max(player.thrust * secondsPerTick, 1.0)
                          : wishForDirect(state.velocity, velocity, player.acceleration) /
                                std::max(player.walkSpeed * (runs ? player.runFactor : 1), 1.0);
    const double sign = glm::dot(push, nose) < 0 ? -1 : 1;
    Input input = lookInput(player, state, push * sign);
    input.run = runs;
    input.forward = sign * std::min(1.0, glm::length(push));
    return input;
}

Input facing(const Player& player, const State& state, Input input, const Vec3& direction)
{
    const Orientation axes =
        Orientation::fromAngles(state.cameraMode == CameraMode::Top ? 0 : wrapDegrees(state.yaw + input.yaw));
    const Input look = lookInput(player, state, direction);
    input.yaw = look.yaw;
    input.pitch = look.pitch;
    pushStick(input, state, axes.forward * input.forward + axes.right * input.strafe);
    return input;
}

Input lookInput(const Player& player, const State& state, const Vec3& direction)
{
    if (directionOf(direction) == Vec3{0}) {
        return {};
    }
    const auto pitchOf = [](const Vec3& vector) { return atan2Degrees(vector.y, glm::length(horizontal(vector))); };
    if (player.body == BodyKind::Drone) {
        const Orientation axes = state.look();
        const Vec3 own{glm::dot(direction, axes.right), glm::dot(direction, axes.up),
                       -glm::dot(direction, axes.forward)};
        const bool isSteep = std::abs(state.pitch) > 80 || std::abs(pitchOf(direction)) > 80;
        return {.yaw = yawOf(own), .pitch = pitchOf(own), .roll = isSteep ? 0 : -state.roll()};
    }
    // Past the vertical a ship would be upside down.
    constexpr double steepest = 89.99;
    const bool isVertical = directionOf(horizontal(direction)) == Vec3{0};
    return {.yaw = isVertical ? 0 : wrapDegrees(yawOf(direction) - state.yaw),
            .pitch = std::clamp(pitchOf(direction), -steepest, steepest) - state.pitch};
}

} // namespace brushwalk::surveying
