#pragma once

#include "editor/tools/Gesture.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Where a point entity placed at the pointer would stand: on the grid, out of walls and down on the floor as the
/// player would be, looking the way that the view does. A sign floats at eye height, and a goal at half of it.
Placement placementAt(const Workbench& bench, const Pointer& pointer, std::string_view className);

} // namespace brushwalk
