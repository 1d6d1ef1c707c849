#pragma once

#include "editor/formats/plans/PlanLevel.h"

class QWidget;

namespace brushwalk {

/// Shows the plan, and asks for its cell size and height. Empty when the user cancels.
std::optional<PlanOptions> askPlanOptions(QWidget* parent, const std::filesystem::path& file, const FloorPlan& plan);

} // namespace brushwalk
