#include "runtime/map/Terrain.h"

#include <algorithm>

namespace brushwalk {
namespace {

std::size_t countIn(const LatticePoint& size)
{
    return static_cast<std::size_t>(size.x) * size.y;
}

/// Whether the cell's diagonal starts at its first corner.
bool isEvenCell(const LatticePoint& inLattice)
{
    return (inLattice.x + inLattice.y) % 2 == 0;
}

} // namespace

Vec3 Lattice::positionOf(const Vec2& place, double height) const
{
    return {origin.x + across.x * place.x + along.x * place.y, origin.y + height,
            origin.z + across.y * place.x + along.y * place.y};
}

Vec2 Lattice::placeOf(const Vec3& position) const
{
    const Vec3 way = position - origin;
    return Vec2{way.x * along.y - way.z * along.x, way.z * across.x - way.x * across.y} / cellArea();
}

TerrainTile::TerrainTile(const Lattice& where, const LatticePoint& firstCell, const LatticePoint& cellCount)
    : lattice(where), first(firstCell), cells(cellCount), heights(countIn(cells + 3)), holes(countIn(cells)),
      blend(countIn(cells + 1))
{
}

Vec3 TerrainTile::normalAt(const LatticePoint& point) const
{
    const auto chord = [&](const LatticePoint& step) { return positionOf(point + step) - positionOf(point - step); };
    const Vec3 normal = glm::normalize(glm::cross(chord({0, 1}), chord({1, 0})));
    return normal.y < 0 ? -normal : normal;
}

Vec3 TerrainTile::surfaceAt(const Vec2& place) const
{
    const LatticePoint cell = glm::clamp(LatticePoint(glm::floor(place)), LatticePoint{0}, cells - 1);
    const bool isEven = isEvenCell(first + cell);
    // An odd cell is an even one seen from its other side.
    const auto at = [&](int x, int y) { return height(cell + LatticePoint{isEven ? x : 1 - x, y}); };
    const double x = isEven ? place.x - cell.x : 1 - (place.x - cell.x);
    const double y = place.y - cell.y;
    const double rise = x > y ? (at(1, 0) - at(0, 0)) * x + (at(1, 1) - at(1, 0)) * y
                              : (at(0, 1) - at(0, 0)) * y + (at(1, 1) - at(0, 1)) * x;
    return lattice.positionOf(Vec2(first) + place, at(0, 0) + rise);
}

std::array<TerrainTile::Triangle, 2> TerrainTile::trianglesOf(const LatticePoint& cell) const
{
    const LatticePoint a = cell;
    const LatticePoint b{cell.x, cell.y + 1};
    const LatticePoint c{cell.x + 1, cell.y + 1};
    const LatticePoint d{cell.x + 1, cell.y};
    std::array<Triangle, 2> both = isEvenCell(first + cell) ? std::array{Triangle{a, b, c}, Triangle{a, c, d}}
                                                            : std::array{Triangle{a, b, d}, Triangle{b, c, d}};
    if (lattice.cellArea() < 0) {
        std::ranges::for_each(both, std::ranges::reverse);
    }
    return both;
}

std::vector<TerrainTile::Triangle> TerrainTile::triangles() const
{
    std::vector<Triangle> all;
    all.reserve(2 * holes.size());
    forEachPoint({0, 0}, cells - 1, [&](const LatticePoint& cell) {
        if (!isHole(cell)) {
            const std::array<Triangle, 2> both = trianglesOf(cell);
            all.insert(all.end(), both.begin(), both.end());
        }
    });
    return all;
}

std::array<Vec3, 3> TerrainTile::cornersOf(const Triangle& triangle) const
{
    return {positionOf(triangle[0]), positionOf(triangle[1]), positionOf(triangle[2])};
}

bool TerrainTile::isMostlyPainted(const Triangle& triangle) const
{
    const int sum = blend[indexOf(triangle[0])] + blend[indexOf(triangle[1])] + blend[indexOf(triangle[2])];
    return !secondMaterial.empty() && 2 * sum > 3 * 255;
}

Bounds TerrainTile::bounds() const
{
    double lowest = height({0, 0});
    double highest = lowest;
    for (int row = 0; row <= cells.y; ++row) {
        const auto start = heights.begin() + heightIndexOf({0, row});
        const auto [low, high] = std::minmax_element(start, start + cells.x + 1);
        lowest = std::min(lowest, *low);
        highest = std::max(highest, *high);
    }
    Bounds all = Bounds::between(lattice.positionOf(first, lowest), lattice.positionOf(first + cells, highest));
    all.include(lattice.positionOf(first + LatticePoint{cells.x, 0}, lowest));
    all.include(lattice.positionOf(first + LatticePoint{0, cells.y}, lowest));
    return all;
}

bool TerrainTile::isSound() const
{
    const double longest = std::max(glm::length(lattice.across), glm::length(lattice.along));
    const auto isInReach = [](double each) { return std::abs(each) <= 2 * worldLimit; };
    return longest > 0 && longest <= worldLimit &&
           std::abs(lattice.cellArea()) / longest >= leastCellWidth - tolerance::touching &&
           Bounds::around(Vec3{0}, 4 * worldLimit).contains(lattice.origin) && Bounds::world().contains(bounds()) &&
           std::ranges::all_of(heights, isInReach);
}

} // namespace brushwalk
