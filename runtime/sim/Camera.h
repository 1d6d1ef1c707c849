#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Where the state's camera is: at the eye or behind the body, and never beyond a wall from the eye.
Vec3 cameraPosition(const Body& body, const State& state);

} // namespace brushwalk
