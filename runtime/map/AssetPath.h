#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// Where a model or a sound that the map names is: as `findFile` has it from the map's folder, or else by its name in
/// the project's `sounds` or `models`. One that is nowhere keeps its path.
std::filesystem::path assetPathIn(const Map& map, const std::filesystem::path& named);

} // namespace brushwalk
