#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The materials on drawn faces for which there is no image, in alphabetical order. They are drawn as placeholders.
std::vector<std::string> missingMaterials(const Map& map);

/// A sentence for each thing in the map that play does not act on, so that nobody takes it for a fault of the level.
std::vector<std::string> limitsOfPlay(const Map& map);

/// "12 brushes, 3 entities", and the patches if there are any.
std::string describeSize(const Map& map);

} // namespace brushwalk
