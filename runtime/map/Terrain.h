#pragma once

#include "runtime/geometry/Bounds.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace brushwalk {

/// Counted in cells or in points: x runs across a terrain, and y along it.
using LatticePoint = glm::ivec2;

/// Where a terrain's points lie. Its tiles all hold the same one, so a point that two share is the same to the bit.
struct Lattice {
    /// Point (0, 0), at height 0.
    Vec3 origin{0};
    /// The sides of a cell, as X and Z.
    Vec2 across{32, 0};
    Vec2 along{0, 32};

    Vec3 positionOf(const Vec2& place, double height) const;
    /// The place that is straight above or below the position.
    Vec2 placeOf(const Vec3& position) const;
    /// Negative for a lattice that has been mirrored.
    double cellArea() const { return across.x * along.y - across.y * along.x; }

    bool operator==(const Lattice&) const = default;
};

/// A rectangle of a terrain's cells. Each is an object of the map, so an edit costs only the tiles that it touches.
/// Points and cells are counted from the tile's own first.
struct TerrainTile {
    using Triangle = std::array<LatticePoint, 3>;

    /// The editor cuts a terrain into tiles of this many cells each way.
    static constexpr int usualCells = 16;
    // What a file may hold.
    static constexpr int mostCells = 64;
    static constexpr int furthestCell = 1 << 20;
    static constexpr double leastCellWidth = 1;

    /// Level, whole and unpainted.
    TerrainTile(const Lattice& where, const LatticePoint& firstCell, const LatticePoint& cellCount);

    /// From -1 to `cells` + 1: the ring beyond the edge repeats the neighbours' points, so that shading has no seam.
    double& height(const LatticePoint& point) { return heights[heightIndexOf(point)]; }
    double height(const LatticePoint& point) const { return heights[heightIndexOf(point)]; }
    /// The number of a point from 0 to `cells`, row by row.
    std::uint32_t indexOf(const LatticePoint& point) const { return point.y * (cells.x + 1) + point.x; }
    std::uint32_t indexOfCell(const LatticePoint& cell) const { return cell.y * cells.x + cell.x; }
    bool isHole(const LatticePoint& cell) const { return holes[indexOfCell(cell)] != 0; }

    Vec3 positionOf(const LatticePoint& point) const { return lattice.positionOf(first + point, height(point)); }
    /// Smoothed over the cells around the point.
    Vec3 normalAt(const LatticePoint& point) const;
    /// The point of the triangles at a place within the tile, as if it had no holes.
    Vec3 surfaceAt(const Vec2& place) const;
    /// Anticlockwise seen from above. The diagonals alternate, so that a round hill leans no way.
    std::array<Triangle, 2> trianglesOf(const LatticePoint& cell) const;
    /// Those of every cell that is not a hole.
    std::vector<Triangle> triangles() const;
    std::array<Vec3, 3> cornersOf(const Triangle& triangle) const;
    /// Whether more than half of it shows the second material.
    bool isMostlyPainted(const Triangle& triangle) const;
    /// With its holes.
    Bounds bounds() const;
    /// Whether its cells have an area, and it lies within the world.
    bool isSound() const;

    bool operator==(const TerrainTile&) const = default;

    Lattice lattice;
    /// In the lattice.
    LatticePoint first;
    LatticePoint cells;
    /// Above the lattice's origin, row by row.
    std::vector<double> heights;
    /// 1 for each cell that is cut out.
    std::vector<std::uint8_t> holes;
    /// For each point, how much of the second material shows: from 0 to 255.
    std::vector<std::uint8_t> blend;
    std::string secondMaterial;

private:
    std::uint32_t heightIndexOf(const LatticePoint& point) const { return (point.y + 1) * (cells.x + 3) + point.x + 1; }
};

/// Calls `visit(point)` row by row, with both ends included.
template <typename Visit>
void forEachPoint(const LatticePoint& first, const LatticePoint& last, const Visit& visit)
{
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(LatticePoint{x, y});
        }
    }
}

} // namespace brushwalk
