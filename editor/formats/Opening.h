#pragma once

#include "runtime/base/Progress.h"
#include "runtime/map/MapFile.h"

namespace brushwalk {

/// For a floor plan. Lengths are in units. What is left empty is chosen to suit the plan.
struct PlanOptions {
    std::optional<double> cellSize;
    /// Of the tallest wall. The others are in proportion.
    std::optional<double> height;
    /// Walls and floor change places: for an image in which light is high.
    bool inverted = false;
};

/// In any letter case. The extension starts with its dot.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);
bool isNativeMap(const std::filesystem::path& path);

/// Reads a map in any format that we know, going by its extension, or the map of an exported folder.
Result<LoadedMap> openMap(const std::filesystem::path& path, const PlanOptions& options = {},
                          const Progress& progress = {});

} // namespace brushwalk
