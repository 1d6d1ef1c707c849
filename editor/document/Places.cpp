#include "editor/document/Places.h"

#include "runtime/map/PatchSurface.h"

namespace brushwalk {
namespace {

/// The edges that have a cell of the tile on one side only. Those that run on in a line are joined.
std::vector<std::array<Vec3, 2>> rimsOf(const TerrainTile& tile)
{
    const auto isGround = [&](const LatticePoint& cell) {
        return cell == glm::clamp(cell, LatticePoint{0}, tile.cells - 1) && !tile.isHole(cell);
    };
    std::vector<std::array<Vec3, 2>> wires;
    for (const LatticePoint& step : {LatticePoint{1, 0}, {0, 1}}) {
        const LatticePoint aside = 1 - step;
        const auto isRim = [&](const LatticePoint& from) { return isGround(from) != isGround(from - aside); };
        const auto runsOn = [&](const LatticePoint& at) {
            return isRim(at) && isRim(at - step) &&
                   2 * tile.height(at) == tile.height(at - step) + tile.height(at + step);
        };
        forEachPoint({0, 0}, tile.cells, [&](const LatticePoint& from) {
            if (isRim(from) && !runsOn(from)) {
                LatticePoint to = from + step;
                while (runsOn(to)) {
                    to += step;
                }
                wires.push_back({tile.positionOf(from), tile.positionOf(to)});
            }
        });
    }
    return wires;
}

} // namespace

std::optional<Bounds> placeOf(const Map& map, Id id)
{
    const Patch* const patch = map.patch(id);
    if (patch == nullptr) {
        return map.boundsOf(id);
    }
    const Bounds bounds = boundsOf(*patch);
    return !bounds.isNone() && Bounds::world().contains(bounds) ? std::optional(bounds) : std::nullopt;
}

Bounds boundsOf(const Patch& patch)
{
    Bounds bounds = patch.terrain ? patch.terrain->bounds() : Bounds::none();
    for (const std::vector<Patch::ControlPoint>& row : patch.rows) {
        for (const Patch::ControlPoint& point : row) {
            bounds.include(point.position);
        }
    }
    return bounds;
}

std::vector<std::array<Vec3, 2>> wiresOf(const Patch& patch)
{
    if (patch.terrain) {
        return rimsOf(*patch.terrain);
    }
    constexpr std::size_t spacing = 4;
    const PatchSurface surface(patch);
    const std::size_t count = surface.vertices.size();
    std::vector<std::array<Vec3, 2>> wires;
    for (std::size_t index = 0; index < count; ++index) {
        const bool endsRow = index % surface.columns + 1 == surface.columns;
        const bool endsColumn = index + surface.columns >= count;
        if (!endsRow && (endsColumn || index / surface.columns % spacing == 0)) {
            wires.push_back({surface.vertices[index].position, surface.vertices[index + 1].position});
        }
        if (!endsColumn && (endsRow || index % surface.columns % spacing == 0)) {
            wires.push_back({surface.vertices[index].position, surface.vertices[index + surface.columns].position});
        }
    }
    return wires;
}

} // namespace brushwalk
