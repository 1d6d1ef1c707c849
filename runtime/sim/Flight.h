#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Turns a drone or a ship by the input, and sets `yaw` and `pitch` to those of its nose.
void turnInFlight(const Player& player, State& state, const Input& input);

/// Moves a drone or a ship through one tick.
void fly(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts);

/// Moves any body through one tick of no-clip.
void flyThroughWalls(const Player& player, State& state, const Input& input);

} // namespace brushwalk
