#pragma once

#include "runtime/map/Brush.h"

namespace brushwalk {

/// A terrain is the tiles that have one owner and one lattice.
bool isSameTerrain(const Patch& one, const Patch& other);

/// One touch of a round brush on a terrain. A stroke is a run of them.
struct Dab {
    enum class Kind : std::uint8_t { Raise, Lower, Smooth, Flatten, Cut, Fill, Paint, Erase };

    Kind kind = Kind::Raise;
    /// Only `Flatten` heeds its height, which is the level to go towards.
    Vec3 center{0};
    double radius = 0;
    /// From 0 to 1, at the centre. It falls off to nothing at the rim.
    double strength = 1;
};

/// How far from its centre a dab can change the lattice's tiles. A brush smaller than a cell acts as one that large.
double reachOf(const Dab& dab, const Lattice& lattice);

/// The tiles share a lattice, and must include all that lie within reach. They then still agree on their common points.
void applyDab(const Dab& dab, std::span<TerrainTile* const> tiles);

/// Gives the tile the values that its neighbour `kept` has for the points that they share.
void joinTo(TerrainTile& tile, const TerrainTile& kept);

/// Level ground of so many cells, cut into tiles.
std::vector<TerrainTile> levelTiles(const Lattice& lattice, const LatticePoint& cells);

/// A solid under each triangle of a tile, or under a whole cell where that is flat, for formats that have no terrain.
/// Each has the material that covers most of it.
std::vector<BrushShape> terrainAsBrushes(const Patch& patch);

} // namespace brushwalk
