#pragma once

#include "runtime/map/MapFile.h"

namespace brushwalk {

/// `writeMap` for the file at `path`, which is not touched. It fails when `progress` stops it, and for a map that is
/// too large to be read back.
Result<std::string> mapTextFor(const Map& map, const std::filesystem::path& path, const Progress& progress = {});

} // namespace brushwalk
