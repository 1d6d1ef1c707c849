#pragma once

#include "runtime/collision/SpatialIndex.h"
#include "runtime/map/PatchSurface.h"

namespace brushwalk {

struct SurfacePoint {
    Vec3 point{0};
    Vec3 normal{worldUp};
};

/// A patch or a tile of terrain, with one lattice of luxels over it. A place counts luxels from its first vertex.
class Curve {
public:
    using Triangle = std::array<std::uint32_t, 3>;

    /// The patch must have triangles.
    Curve(std::shared_ptr<const Patch> patch, double luxelSize, int mostLuxels, bool isClassic);

    const PatchSurface& surface() const { return m_surface; }
    /// In luxels.
    glm::ivec2 size() const { return m_size; }
    /// The most units from luxel to luxel.
    double step() const { return m_step; }
    /// Of the grid of vertices.
    glm::ivec2 cellCounts() const { return m_cells; }
    glm::ivec2 cellOf(const Triangle& triangle) const;
    Vec2 placeOfVertex(const glm::ivec2& vertex) const { return Vec2(vertex) / Vec2(m_cells) * Vec2(m_size - 1); }

    /// `lift` units off the front if `side` is 1, and off the back if it is -1. The place is held within the curve.
    SurfacePoint at(const Vec2& place, double side, double lift) const;
    /// For a point in the triangle's plane.
    Vec2 placeIn(const Triangle& triangle, const Vec3& point) const;

    struct Footing {
        Vec2 place{0};
        /// Some direction out of the front of the triangle there.
        Vec3 front{worldUp};
    };
    /// For a point on it, and not in classic light.
    Footing footingOf(const Vec3& point) const;

private:
    struct Facet {
        /// One more than the triangle's index.
        Id id = noId;
        Bounds bounds;
    };

    const PatchSurface::Vertex& vertexAt(int x, int y) const { return m_surface.vertices[y * (m_cells.x + 1) + x]; }
    SurfacePoint onPatch(const Vec2& place) const;
    SurfacePoint onTerrain(const Vec2& place) const;

    std::shared_ptr<const Patch> m_patch;
    PatchSurface m_surface;
    bool m_isClassic;
    glm::ivec2 m_cells;
    glm::ivec2 m_size{1};
    double m_step = 0;
    /// A patch's.
    std::optional<SpatialIndex<Facet>> m_facets;
};

/// Anticlockwise seen from the front.
Polygon cornersOf(const PatchSurface& surface, const Curve::Triangle& triangle);
/// Of a triangle's corners, for the point of its plane that is nearest to this one. They add up to 1.
Vec3 weightsIn(const PatchSurface& surface, const Curve::Triangle& triangle, const Vec3& point);
/// Of unit length, out of the front.
Vec3 normalOf(const PatchSurface& surface, const Curve::Triangle& triangle);

} // namespace brushwalk
