#pragma once

#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// The horizontal velocity after one tick of friction and acceleration, less the drift.
Vec3 steeredVelocity(const Player& player, const State& state, const Input& input);

/// The yaw that a walker's `forward` goes along: its own or, under the top camera, up the screen.
double steeringYaw(const State& state);

/// Where the input asks to go in water or in flight: along the view, up on `jump` and down on `crouch`. At most 1 long.
Vec3 freeDirection(const State& state, const Input& input);

Vec3 movedTowards(const Vec3& velocity, const Vec3& target, double mostChange);
/// After one tick of `acceleration`, in multiples of the speed a second.
Vec3 steeredTowards(const Vec3& velocity, const Vec3& wanted, double acceleration);
/// After one tick of friction.
Vec3 braked(const Vec3& velocity, double friction, double stopSpeed);

} // namespace brushwalk
