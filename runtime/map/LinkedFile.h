#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The paths of a map that was read through a symbolic link start at the real file. Some tools keep the real file in a
/// store, and its textures beside the link, so the map takes over whatever is found only there.
void adoptFilesBesideLink(Map& map, const std::filesystem::path& file);

} // namespace brushwalk
