#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Moves a walker through one tick on a ladder. Returns false if it is not on one, or has just jumped off.
bool climb(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts);

} // namespace brushwalk
