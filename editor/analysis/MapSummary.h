#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The materials on drawn faces for which there is no image, in alphabetical order. They are drawn as placeholders.
std::vector<std::string> missingMaterials(const Map& map);

/// "12 brushes, 3 entities", and the patches if there are any.
std::string describeSize(const Map& map);

} // namespace brushwalk
