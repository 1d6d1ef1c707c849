#include "editor/tools/TerrainOptions.h"

namespace brushwalk {

TerrainOptions TerrainOptions::withinLimits() const
{
    return {mode, std::clamp(radius, 4.0, 4096.0), std::clamp(strength, 0.01, 1.0), std::clamp(cell, 4.0, 1024.0)};
}

TerrainOptions TerrainOptions::widened(int steps) const
{
    constexpr double stepsToDouble = 3;
    return TerrainOptions{mode, std::round(radius * std::exp2(steps / stepsToDouble)), strength, cell}.withinLimits();
}

} // namespace brushwalk
