#pragma once

#include <optional>

namespace brushwalk {

/// For a floor plan. Lengths are in units. What is left empty is chosen to suit the plan.
struct PlanOptions {
    std::optional<double> cellSize;
    /// Of the tallest wall. The others are in proportion.
    std::optional<double> height;
    /// Walls and floor change places: for an image in which light is high.
    bool inverted = false;
};

} // namespace brushwalk
