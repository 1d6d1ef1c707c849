#pragma once

#include "editor/tools/Gesture.h"
#include "editor/tools/Picking.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// Where a point entity placed at the pointer would stand: on the grid, out of walls and down on the floor as the
/// player would be, looking the way that the view does. A sign floats at eye height, and a goal at half of it.
Placement placementAt(const Workbench& bench, const Pointer& pointer, std::string_view className);

/// A point of the grid for a tool: on the surface under the pointer or, in a flat view, as deep as `depth` is.
Pick gridPointAt(const Workbench& bench, const Pointer& pointer, const Vec3& depth);

/// The move, in whole grid steps where it can be, that sets a box down on the surface under the pointer.
Vec3 offsetToSetDown(const Workbench& bench, const Pointer& pointer, const Bounds& box);

} // namespace brushwalk
