#include "runtime/collision/Facets.h"

#include "runtime/map/PatchSurface.h"

namespace brushwalk {

std::vector<Facet> facetsOf(const BrushShape& shape)
{
    std::vector<Facet> facets;
    if (const ConvexSolid* const solid = shape.solid()) {
        for (const ConvexSolid::Side& side : solid->sides()) {
            facets.push_back({solid->polygonOf(side), side.plane});
        }
    }
    return facets;
}

std::vector<Facet> facetsOf(const Map& map, Id id)
{
    if (const Brush* brush = map.brush(id)) {
        return facetsOf(brush->shape);
    }
    std::vector<Facet> facets;
    if (const Patch* patch = map.patch(id)) {
        const PatchSurface surface(*patch);
        for (const auto& [first, second, third] : surface.triangles) {
            const Vec3& a = surface.vertices[first].position;
            const Vec3& b = surface.vertices[second].position;
            const Vec3& c = surface.vertices[third].position;
            if (const std::optional<Plane> plane = Plane::through({a, b, c})) {
                facets.push_back({{a, b, c}, *plane});
                facets.push_back({{a, c, b}, {-plane->normal + 0.0, -plane->distance}});
            }
        }
    }
    return facets;
}

std::vector<Id> brushesAndPatchesOf(const Map& map)
{
    std::vector<Id> ids;
    ids.reserve(map.brushes().size() + map.patches().size());
    for (const auto& [id, brush] : map.brushes()) {
        ids.push_back(id);
    }
    for (const auto& [id, patch] : map.patches()) {
        ids.push_back(id);
    }
    return ids;
}

} // namespace brushwalk
