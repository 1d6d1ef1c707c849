#pragma once

#include "editor/formats/plans/FloorPlan.h"
#include "editor/formats/plans/PlanOptions.h"
#include "runtime/map/MapFile.h"

namespace brushwalk {

inline constexpr double leastPlanLength = 1;

double usualCellSize(const FloorPlan& plan);
double usualHeight(const FloorPlan& plan);

/// A floor whose top is at 0, merged walls, spawns and goals. Columns run along +X and rows along +Z, from the origin.
/// `file` is where the plan came from.
Result<LoadedMap> levelFromPlan(const FloorPlan& plan, const PlanOptions& options, const std::filesystem::path& file,
                                const Progress& progress = {});

} // namespace brushwalk
