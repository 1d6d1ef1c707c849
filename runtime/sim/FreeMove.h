#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Moves a body that neither stands nor falls by one tick of its velocity, and takes from that what the walls stop.
void moveFreely(const Body& body, State& state, WallResponse response, std::vector<Impact>& impacts);

} // namespace brushwalk
