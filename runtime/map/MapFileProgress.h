#pragma once

#include "runtime/map/MapFile.h"
#include "runtime/map/ProgressReport.h"

// The functions of `MapFile.h`, for a caller that shows their progress. Being stopped is a failure.

namespace brushwalk {

Result<LoadedMap> parseMap(std::string_view text, const std::string& file, const std::filesystem::path& folder,
                           const ProgressReport& progress);
Result<LoadedMap> loadMap(const std::filesystem::path& path, const ProgressReport& progress);

/// The text for the file at `path`, which is not touched. It also refuses a map that is too large to be read back.
Result<std::string> mapTextFor(const Map& map, const std::filesystem::path& path, const ProgressReport& progress = {});

} // namespace brushwalk
