#include "editor/analysis/MapSummary.h"

#include "runtime/assets/AssetWarnings.h"
#include "runtime/base/Text.h"

namespace brushwalk {

std::vector<std::string> missingMaterials(const Map& map)
{
    return materialsMissingFrom(MaterialLibrary(map), map);
}

std::string describeSize(const Map& map)
{
    const std::string patches = map.patches().empty() ? "" : ", " + counted(map.patches().size(), "patch", "patches");
    return counted(map.brushes().size(), "brush", "brushes") + patches + ", " +
           counted(map.entities().size(), "entity", "entities");
}

} // namespace brushwalk
