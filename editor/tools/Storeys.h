#pragma once

#include "editor/tools/Gesture.h"
#include "editor/tools/Picking.h"

// Which of the floors that lie one above another is meant.

namespace brushwalk {

/// Where something placed from the Top view lands: on the highest floor of a level section, or else on the floor below
/// the 3D view's eye. A roof counts only where there is no room under it.
Pick floorInSight(const Workbench& bench, const Pointer& pointer);

/// A section across the axis that holds the selection or, without one, the place of the 3D view's eye.
Section sectionInSight(const Workbench& bench, int axis);

/// Lets each selected object fall onto what is below it, the lowest first, and lifts one that is sunk into a floor.
Result<void> dropToFloor(const Workbench& bench);

} // namespace brushwalk
