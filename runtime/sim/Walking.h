#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Crouches a body that stands, or stands a crouched one up where there is room.
void takeStance(const Body& body, State& state, bool crouch);

/// Settles a walker that is not on its way up or down onto the ground just below it, and returns that ground.
std::optional<Trace> findFooting(const Body& body, State& state);

/// Moves a walker through one tick: on a ladder, in water, on the ground or in the air.
void walk(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts);

} // namespace brushwalk
