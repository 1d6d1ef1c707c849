#pragma once

#include "runtime/geometry/Plane.h"

#include <cstdint>
#include <expected>
#include <span>
#include <string_view>

namespace brushwalk {

inline constexpr std::size_t maxPlanesPerSolid = 1024;

enum class SolidFault : std::uint8_t { NoVolume, Open, OutsideWorld, TooManyPlanes };

/// Completes the sentence "The brush ...".
std::string_view describe(SolidFault fault);

/// The corners, edges and sides that a set of planes encloses.
class ConvexSolid {
public:
    struct Side {
        Plane plane;
        /// Which of the given planes this is. Planes that add nothing to the shape have no side.
        int face = 0;
        std::uint32_t firstCorner = 0;
        std::uint32_t cornerCount = 0;
    };
    struct Edge {
        std::array<std::uint16_t, 2> vertices{};
        std::array<std::uint16_t, 2> sides{};
    };
    struct Crossing {
        double distance = 0;
        const Side* side = nullptr;
    };

    /// Empty entries are passed over, and keep their place in the numbering of faces.
    static std::expected<ConvexSolid, SolidFault> enclosedBy(std::span<const std::optional<Plane>> planes);
    static std::expected<ConvexSolid, SolidFault> fromBox(const Bounds& box);

    const std::vector<Vec3>& vertices() const { return m_vertices; }
    const std::vector<Side>& sides() const { return m_sides; }
    const std::vector<Edge>& edges() const { return m_edges; }
    const Bounds& bounds() const { return m_bounds; }

    /// Indices into `vertices`, anticlockwise seen from outside.
    std::span<const std::uint16_t> cornersOf(const Side& side) const
    {
        return std::span(m_corners).subspan(side.firstCorner, side.cornerCount);
    }
    Polygon polygonOf(const Side& side) const;
    const Side* sideOfFace(int face) const;
    double volume() const;

    /// Where the ray enters. A ray that starts inside does not.
    std::optional<Crossing> entryOf(const Ray& ray) const;

private:
    void addSide(const Plane& plane, int face, const Polygon& polygon);
    std::uint16_t weldVertex(Vec3 point);
    void findEdges();
    bool isFlat() const;

    std::vector<Vec3> m_vertices;
    std::vector<std::uint16_t> m_corners;
    std::vector<Side> m_sides;
    std::vector<Edge> m_edges;
    Bounds m_bounds = Bounds::none();
};

} // namespace brushwalk
