#pragma once

#include "runtime/base/JsonReader.h"
#include "runtime/map/Terrain.h"

// A patch's "terrain" in a `.bwmap`.

namespace brushwalk {

/// Throws ReadFailure.
TerrainTile readTerrainTile(const JsonValue& object);
/// With a line for each row, `depth` levels in.
std::string writeTerrainTile(const TerrainTile& tile, int depth);

} // namespace brushwalk
