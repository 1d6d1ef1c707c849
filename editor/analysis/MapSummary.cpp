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
    const std::size_t tiles = map.terrainTileCount();
    const std::size_t curves = map.patches().size() - tiles;
    const std::string patches = (curves == 0 ? "" : ", " + counted(curves, "patch", "patches")) +
                                (tiles == 0 ? "" : ", " + counted(tiles, "terrain tile", "terrain tiles"));
    return counted(map.brushes().size(), "brush", "brushes") + patches + ", " +
           counted(map.entities().size(), "entity", "entities");
}

} // namespace brushwalk
