#pragma once

#include "editor/formats/plans/FloorPlan.h"

// A `reach` is how many cells the player needs on each side of its own.

namespace brushwalk {

/// A start for a plan that marks none: the roomiest cell of the widest low ground, preferably indoors.
FloorPlan::Cell likeliestStart(const FloorPlan& plan, int reach);

bool hasRoomAround(const FloorPlan& plan, FloorPlan::Cell cell, int reach);

/// Along a row or a column.
double yawOfLongestView(const FloorPlan& plan, FloorPlan::Cell cell);

} // namespace brushwalk
