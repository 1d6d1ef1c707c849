#pragma once

#include "runtime/sim/Simulation.h"

// The controller's steering, run backwards: from a wanted velocity to the input that comes nearest to it.
namespace brushwalk::surveying {

/// The velocity, up to `speed`, from which the body can still stop at the end of `way`.
Vec3 approachVelocity(const Player& player, const State& state, const Vec3& way, double speed);

/// For a walker that turns by `turn` degrees in the same tick. `velocity` is horizontal.
Input walkerInput(const Player& player, const State& state, const Vec3& velocity, double turn = 0);

/// For a swimmer, which cannot hold still.
Input swimmerInput(const Player& player, const State& state, const Vec3& way, double turn);
/// Crouching would dive, so it holds the jump key against that, and steers by its view.
Input crouchedSwimmerInput(const Player& player, const State& state, const Vec3& way);

/// For a drone or a ship, whose nose is kept as near to `nose` as steering allows.
Input flierInput(const Player& player, const State& state, const Vec3& velocity, const Vec3& nose);

/// A walker's input, changed to turn the view to the direction and yet steer the same way.
Input facing(const Player& player, const State& state, Input input, const Vec3& direction);
/// Turns the view to the direction, in one tick.
Input lookInput(const Player& player, const State& state, const Vec3& direction);

} // namespace brushwalk::surveying
