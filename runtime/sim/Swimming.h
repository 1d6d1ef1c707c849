#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Moves a walker through one tick of swimming. Returns false, having changed nothing, if the water is not deep enough.
bool swim(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts);

} // namespace brushwalk
