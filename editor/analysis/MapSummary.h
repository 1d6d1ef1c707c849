#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The materials on visible faces that have no image, in alphabetical order. They are rendered as placeholders.
std::vector<std::string> missingMaterials(const Map& map);

/// "12 brushes, 3 entities", and the patches if there are any.
std::string describeSize(const Map& map);

} // namespace brushwalk
