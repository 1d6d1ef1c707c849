#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Sliding along walls may make a push this many times as long; beyond that the player is wedged.
inline constexpr double mostDetour = 4;

/// What one tick's step of a mover does to the player.
struct Shove {
    Vec3 position{0};
    /// Where the mover ran into the player, if it did.
    std::optional<Trace> contact;
    /// The player has nowhere to go, so the mover cannot take this step.
    bool blocked = false;
};

/// Where the body gets to when it is moved by `wanted`, sliding along what it meets.
Vec3 carried(const Body& body, Vec3 position, Vec3 wanted);
/// The body's poses hold the mover at `after`. A rider is carried along; the player is moved only by sweeps.
Shove shove(const Body& body, const Vec3& position, Id mover, const Pose& before, const Pose& after, bool rides);

} // namespace brushwalk
