#pragma once

#include "runtime/assets/MaterialLibrary.h"

namespace brushwalk {

/// Names each source, image, model and sound of the map that is missing or damaged.
std::vector<Problem> assetWarnings(const Map& map, const MaterialLibrary& library);

/// The materials in use that are drawn as placeholders.
std::vector<std::string> materialsMissingFrom(const MaterialLibrary& library, const Map& map);

/// One warning for all the missing materials; empty when there are none.
std::optional<Problem> missingMaterialsWarning(const Map& map, const MaterialLibrary& library);

} // namespace brushwalk
