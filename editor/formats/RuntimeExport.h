#pragma once

#include "runtime/base/Progress.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// Writes a folder for `brushwalk-play`: the map less its routes and all that is left out of play, with the textures
/// and models that it uses. What an earlier export wrote is replaced, and the user's own files stay. On failure, which
/// cancelling is too, the folder is left as it was. `warnings` gains what could not be taken along. It is refused
/// if it would pack a file that `checkPackable` does not allow. Reports that are made in it name `level`.
Result<void> exportMap(const Map& map, const std::filesystem::path& folder, const Progress& progress = {},
                       std::vector<Problem>* warnings = nullptr,
                       std::span<const std::filesystem::path> allowedFolders = {}, const std::string& level = {});

} // namespace brushwalk
