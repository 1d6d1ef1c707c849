#pragma once

#include "editor/tools/Gesture.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Where a spawn placed at the pointer would stand: on the grid, out of walls and down on the floor, looking the way
/// that the view does.
Placement spawnPlacementAt(const Workbench& bench, const Pointer& pointer);

} // namespace brushwalk
