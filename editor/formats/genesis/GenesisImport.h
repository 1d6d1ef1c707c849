#pragma once

#include "runtime/base/Progress.h"
#include "runtime/map/MapFile.h"

namespace brushwalk {

/// Reads a Genesis3D `.3dt`. `file` names the text in messages, and its texture library is looked for from there.
Result<LoadedMap> importGenesisLevel(std::string_view text, const std::filesystem::path& file,
                                     const Progress& progress = {});

} // namespace brushwalk
