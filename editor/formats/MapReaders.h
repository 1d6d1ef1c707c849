#pragma once

#include "editor/formats/plans/PlanOptions.h"
#include "runtime/base/Progress.h"
#include "runtime/map/MapFile.h"

// The readers of the table in Formats.h. Each also finds the assets beside its file.

namespace brushwalk {

Result<LoadedMap> openNativeMap(const std::filesystem::path& path, const PlanOptions& options,
                                const Progress& progress);
Result<LoadedMap> openQuakeMap(const std::filesystem::path& path, const PlanOptions& options, const Progress& progress);
Result<LoadedMap> openGenesisLevel(const std::filesystem::path& path, const PlanOptions& options,
                                   const Progress& progress);
Result<LoadedMap> openFloorPlan(const std::filesystem::path& path, const PlanOptions& options,
                                const Progress& progress);

} // namespace brushwalk
