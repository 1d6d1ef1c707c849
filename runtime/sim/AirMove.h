#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Moves a jumping or falling body through one tick. If it lands, the rest of the tick is spent on the ground.
void moveInAir(const Body& body, State& state, std::vector<Impact>& impacts);

} // namespace brushwalk
