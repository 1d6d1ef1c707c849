#include "editor/document/Places.h"

#include "runtime/map/PatchSurface.h"

namespace brushwalk {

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
    Bounds bounds = Bounds::none();
    for (const std::vector<Patch::ControlPoint>& row : patch.rows) {
        for (const Patch::ControlPoint& point : row) {
            bounds.include(point.position);
        }
    }
    return bounds;
}

std::vector<std::array<Vec3, 2>> wiresOf(const Patch& patch)
{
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
