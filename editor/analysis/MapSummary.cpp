#include "editor/analysis/MapSummary.h"

#include "runtime/map/Materials.h"
#include "runtime/map/Text.h"

namespace brushwalk {

std::vector<std::string> missingMaterials(const Map& map)
{
    std::map<std::string, std::string> byLowerCase;
    for (const auto& [id, brush] : map.brushes()) {
        if ((brush->contents & contents::drawn) == 0 || map.roleOf(*brush) == Role::Volume) {
            continue;
        }
        for (const Face& face : brush->shape.faces()) {
            if (face.surface != Surface::Hidden && !isBuiltInMaterial(face.material)) {
                byLowerCase.try_emplace(lowerCase(face.material), face.material);
            }
        }
    }
    std::vector<std::string> names;
    names.reserve(byLowerCase.size());
    for (const auto& [lower, name] : byLowerCase) {
        names.push_back(name);
    }
    return names;
}

std::vector<std::string> limitsOfPlay(const Map& map)
{
    std::vector<std::string> limits;
    if (!map.patches().empty()) {
        limits.push_back("Curved patches are kept and saved, but neither drawn nor hit. This map has " +
                         std::to_string(map.patches().size()) + ".");
    }
    return limits;
}

std::string describeSize(const Map& map)
{
    const std::string patches = map.patches().empty() ? "" : ", " + counted(map.patches().size(), "patch", "patches");
    return counted(map.brushes().size(), "brush", "brushes") + patches + ", " +
           counted(map.entities().size(), "entity", "entities");
}

} // namespace brushwalk
