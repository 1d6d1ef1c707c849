#pragma once

#include "editor/modelling/Sculpting.h"
#include "runtime/map/Map.h"

namespace brushwalk::test {

/// A square of so many cells each way, with the height that `heightAt` gives each point of the lattice.
template <typename HeightAt>
void addTerrainTo(Map& map, const Lattice& lattice, int cells, const HeightAt& heightAt)
{
    MapChange change;
    for (TerrainTile& tile : levelTiles(lattice, LatticePoint{cells})) {
        forEachPoint(LatticePoint{-1}, tile.cells + 1,
                     [&](const LatticePoint& point) { tile.height(point) = heightAt(tile.first + point); });
        Patch patch{map.newIdentity(), noId, "grass"};
        patch.terrain = std::move(tile);
        change.put(std::move(patch));
    }
    map.apply(change);
}

/// Whether the tiles of each terrain agree on every point that two of them hold.
inline bool tilesAgree(const Map& map)
{
    bool agree = true;
    for (const auto& [id, one] : map.patches()) {
        for (const auto& [otherId, other] : map.patches()) {
            if (id >= otherId || !isSameTerrain(*one, *other)) {
                continue;
            }
            const TerrainTile& a = *one->terrain;
            const TerrainTile& b = *other->terrain;
            const LatticePoint low = glm::max(a.first, b.first);
            const LatticePoint high = glm::min(a.first + a.cells, b.first + b.cells);
            forEachPoint(low - 1, high + 1, [&](const LatticePoint& point) {
                agree &= a.height(point - a.first) == b.height(point - b.first);
            });
            forEachPoint(low, high, [&](const LatticePoint& point) {
                agree &= a.blend[a.indexOf(point - a.first)] == b.blend[b.indexOf(point - b.first)];
            });
        }
    }
    return agree;
}

} // namespace brushwalk::test
