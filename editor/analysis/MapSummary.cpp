#include "editor/analysis/MapSummary.h"

#include "runtime/assets/MaterialLibrary.h"
#include "runtime/map/Text.h"

namespace brushwalk {

std::vector<std::string> missingMaterials(const Map& map)
{
    const MaterialLibrary library(map);
    std::vector<std::string> names = materialsInUse(map);
    std::erase_if(names, [&](const std::string& name) { return library.has(name); });
    return names;
}

std::vector<std::string> limitsOfPlay(const Map& /*map*/)
{
    return {};
}

std::string describeSize(const Map& map)
{
    const std::string patches = map.patches().empty() ? "" : ", " + counted(map.patches().size(), "patch", "patches");
    return counted(map.brushes().size(), "brush", "brushes") + patches + ", " +
           counted(map.entities().size(), "entity", "entities");
}

} // namespace brushwalk
