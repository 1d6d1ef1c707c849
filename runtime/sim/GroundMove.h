#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Moves a standing body by the horizontal `move`: up ramps and steps, along walls, and down to the ground again.
/// `floorNormal` is that of the ground it stands on.
void moveOnGround(const Body& body, State& state, const Vec3& move, const Vec3& floorNormal,
                  std::vector<Impact>& impacts);

} // namespace brushwalk
