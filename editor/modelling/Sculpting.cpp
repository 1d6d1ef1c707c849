#include "editor/modelling/Sculpting.h"

#include "runtime/geometry/Angles.h"

#include <algorithm>
#include <map>

namespace brushwalk {
namespace {

/// Heights keep to the finest grid, so that files stay short and exported planes exact.
constexpr double heightStep = 0.125;
/// How far a dab at full strength raises its centre, as a share of its radius.
constexpr double risePerDab = 0.125;
constexpr double mostSmoothingPasses = 4;
/// How far an exported brush reaches below its lowest corner.
constexpr double brushDepth = 16;

double cellWidthOf(const Lattice& lattice)
{
    return std::max(glm::length(lattice.across), glm::length(lattice.along));
}

double distanceFrom(const Dab& dab, const TerrainTile& tile, const Vec2& place)
{
    return glm::length(horizontal(tile.lattice.positionOf(Vec2(tile.first) + place, 0) - dab.center));
}

double radiusOn(const Dab& dab, const Lattice& lattice)
{
    return std::max(dab.radius, cellWidthOf(lattice));
}

double weightAt(const Dab& dab, const TerrainTile& tile, const LatticePoint& point)
{
    const double share = distanceFrom(dab, tile, point) / radiusOn(dab, tile.lattice);
    return share < 1 ? dab.strength * (1 + cosDegrees(180 * share)) / 2 : 0;
}

double averageAround(const TerrainTile& tile, const LatticePoint& point)
{
    double sum = 0;
    for (const LatticePoint& step : {LatticePoint{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        sum += tile.height(glm::clamp(point + step, LatticePoint{-1}, tile.cells + 1));
    }
    return sum / 5;
}

double heightAfter(const Dab& dab, double weight, const TerrainTile& tile, const LatticePoint& point)
{
    const double height = tile.height(point);
    const double base = tile.lattice.origin.y;
    const auto inSteps = [](double units) { return std::round(units / heightStep) * heightStep; };
    double wanted = height;
    if (dab.kind == Dab::Kind::Smooth) {
        wanted += inSteps((averageAround(tile, point) - height) * std::min(2 * weight, 1.0));
    } else if (dab.kind == Dab::Kind::Flatten) {
        // The middle of the brush reaches the level exactly, which a share of the way never would.
        const double way = inSteps(dab.center.y - base) - height;
        wanted += weight >= 0.4 * dab.strength && std::abs(way) <= 16 * weight
                      ? way
                      : inSteps(way * std::min(2 * weight, 1.0));
    } else {
        wanted += inSteps(weight * risePerDab * radiusOn(dab, tile.lattice)) * (dab.kind == Dab::Kind::Raise ? 1 : -1);
    }
    return std::clamp(wanted, 1 - worldLimit - base, worldLimit - 1 - base) + 0.0;
}

void reshape(const Dab& dab, std::span<TerrainTile* const> tiles)
{
    // Each point is worked out once, by a tile that has its neighbours where there is one, and then given to all.
    std::map<std::pair<int, int>, double> heights;
    const auto keyOf = [](const TerrainTile& tile, const LatticePoint& point) {
        return std::pair(tile.first.x + point.x, tile.first.y + point.y);
    };
    for (const int ring : {0, 1}) {
        for (const TerrainTile* tile : tiles) {
            forEachPoint(LatticePoint{-ring}, tile->cells + ring, [&](const LatticePoint& point) {
                if (const double weight = weightAt(dab, *tile, point);
                    weight > 0 && !heights.contains(keyOf(*tile, point))) {
                    heights[keyOf(*tile, point)] = heightAfter(dab, weight, *tile, point);
                }
            });
        }
    }
    for (TerrainTile* tile : tiles) {
        for (const auto& [key, height] : heights) {
            const LatticePoint point = LatticePoint{key.first, key.second} - tile->first;
            if (point == glm::clamp(point, LatticePoint{-1}, tile->cells + 1)) {
                tile->height(point) = height;
            }
        }
    }
}

void cutOrFill(const Dab& dab, TerrainTile& tile)
{
    const Vec2 under = glm::floor(tile.lattice.placeOf(dab.center)) - Vec2(tile.first);
    forEachPoint({0, 0}, tile.cells - 1, [&](const LatticePoint& cell) {
        if (Vec2(cell) == under || distanceFrom(dab, tile, Vec2(cell) + 0.5) < dab.radius) {
            tile.holes[tile.indexOfCell(cell)] = dab.kind == Dab::Kind::Cut ? 1 : 0;
        }
    });
}

void paintOrErase(const Dab& dab, TerrainTile& tile)
{
    forEachPoint({0, 0}, tile.cells, [&](const LatticePoint& point) {
        std::uint8_t& share = tile.blend[tile.indexOf(point)];
        const double step = std::round(255 * weightAt(dab, tile, point)) * (dab.kind == Dab::Kind::Paint ? 1 : -1);
        share = static_cast<std::uint8_t>(std::clamp(share + step, 0.0, 255.0));
    });
}

/// `top` is anticlockwise seen from above.
BrushShape columnUnder(const Polygon& top, const std::string& material)
{
    const double bottom =
        std::floor(std::ranges::min(top, {}, [](const Vec3& corner) { return corner.y; }).y) - brushDepth;
    const auto below = [bottom](const Vec3& corner) { return Vec3{corner.x, bottom, corner.z}; };
    std::vector<Face> faces{{.points = {top[0], top[1], top[2]}, .material = material},
                            {.points = {below(top[2]), below(top[1]), below(top[0])}, .material = material}};
    for (std::size_t corner = 0; corner < top.size(); ++corner) {
        faces.push_back(
            {.points = {top[corner], below(top[corner]), below(top[(corner + 1) % top.size()])}, .material = material});
    }
    return BrushShape(std::move(faces));
}

} // namespace

bool isSameTerrain(const Patch& one, const Patch& other)
{
    return one.terrain && other.terrain && one.owner == other.owner && one.terrain->lattice == other.terrain->lattice;
}

double reachOf(const Dab& dab, const Lattice& lattice)
{
    // A tile repeats the points one cell beyond its edge.
    return radiusOn(dab, lattice) + 2 * cellWidthOf(lattice);
}

void applyDab(const Dab& dab, std::span<TerrainTile* const> tiles)
{
    using enum Dab::Kind;
    if (dab.kind == Cut || dab.kind == Fill) {
        std::ranges::for_each(tiles, [&](TerrainTile* tile) { cutOrFill(dab, *tile); });
    } else if (dab.kind == Paint || dab.kind == Erase) {
        std::ranges::for_each(tiles, [&](TerrainTile* tile) { paintOrErase(dab, *tile); });
    } else if (!tiles.empty()) {
        // One pass evens out only neighbouring points, and a wide brush is meant for wider bumps.
        const double cells = dab.radius / cellWidthOf(tiles.front()->lattice);
        for (int passes = dab.kind == Smooth ? static_cast<int>(std::clamp(cells, 1.0, mostSmoothingPasses)) : 1;
             passes > 0; --passes) {
            reshape(dab, tiles);
        }
    }
}

void joinTo(TerrainTile& tile, const TerrainTile& kept)
{
    const LatticePoint low = glm::max(tile.first, kept.first);
    const LatticePoint high = glm::min(tile.first + tile.cells, kept.first + kept.cells);
    forEachPoint(low - 1, high + 1,
                 [&](const LatticePoint& point) { tile.height(point - tile.first) = kept.height(point - kept.first); });
    forEachPoint(low, high, [&](const LatticePoint& point) {
        tile.blend[tile.indexOf(point - tile.first)] = kept.blend[kept.indexOf(point - kept.first)];
    });
}

std::vector<TerrainTile> levelTiles(const Lattice& lattice, const LatticePoint& cells)
{
    constexpr int side = TerrainTile::usualCells;
    std::vector<TerrainTile> tiles;
    forEachPoint({0, 0}, (cells - 1) / side, [&](const LatticePoint& tile) {
        tiles.emplace_back(lattice, tile * side, glm::min(cells - tile * side, side));
    });
    return tiles;
}

std::vector<BrushShape> terrainAsBrushes(const Patch& patch)
{
    const TerrainTile& tile = *patch.terrain;
    const auto materialOf = [&](const TerrainTile::Triangle& triangle) -> const std::string& {
        return tile.isMostlyPainted(triangle) ? tile.secondMaterial : patch.material;
    };
    std::vector<BrushShape> shapes;
    forEachPoint({0, 0}, tile.cells - 1, [&](const LatticePoint& cell) {
        if (tile.isHole(cell)) {
            return;
        }
        const std::array<TerrainTile::Triangle, 2> both = tile.trianglesOf(cell);
        const std::array<LatticePoint, 4> around{cell, cell + LatticePoint{0, 1}, cell + 1, cell + LatticePoint{1, 0}};
        if (tile.height(around[0]) + tile.height(around[2]) == tile.height(around[1]) + tile.height(around[3]) &&
            materialOf(both[0]) == materialOf(both[1])) {
            Polygon top;
            std::ranges::transform(around, std::back_inserter(top),
                                   [&](const LatticePoint& point) { return tile.positionOf(point); });
            if (tile.lattice.cellArea() < 0) {
                std::ranges::reverse(top);
            }
            shapes.push_back(columnUnder(top, materialOf(both[0])));
            return;
        }
        for (const TerrainTile::Triangle& triangle : both) {
            const auto [a, b, c] = tile.cornersOf(triangle);
            shapes.push_back(columnUnder({a, b, c}, materialOf(triangle)));
        }
    });
    return shapes;
}

} // namespace brushwalk
