#pragma once

#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// The horizontal velocity after one tick of friction and acceleration.
Vec3 steeredVelocity(const Player& player, const State& state, const Input& input);

} // namespace brushwalk
