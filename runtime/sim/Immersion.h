#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Adds a tick of the damage that an imported game's slime does. True once that kills.
bool burnInSlime(const EntityGraph& entityGraph, const Body& body, State& state);
/// The velocity that the current at the player's feet adds.
Vec3 currentAround(const EntityGraph& entityGraph, const Body& body, const State& state);

} // namespace brushwalk
