#include "runtime/geometry/ConvexSolid.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace brushwalk {
namespace {

/// Half the width of the square that each side is cut from. A corner that keeps half of it was never cut.
constexpr double uncutReach = 16 * worldLimit;

Polygon uncutSquare(const Plane& plane)
{
    const Vec3 center = plane.normal * plane.distance;
    const Vec3 across = perpendicularTo(plane.normal) * uncutReach;
    const Vec3 along = glm::cross(plane.normal, across);
    return {center - across - along, center + across - along, center + across + along, center - across + along};
}

struct NumberedPlane {
    Plane plane;
    int face = 0;
};

std::vector<NumberedPlane> distinctPlanes(std::span<const std::optional<Plane>> planes)
{
    std::vector<NumberedPlane> distinct;
    distinct.reserve(planes.size());
    int face = 0;
    for (const std::optional<Plane>& plane : planes) {
        if (plane && std::ranges::none_of(
                         distinct, [&](const NumberedPlane& seen) { return seen.plane.coincidesWith(*plane); })) {
            distinct.push_back({*plane, face});
        }
        ++face;
    }
    return distinct;
}

double wholeIfNear(double coordinate)
{
    const double whole = std::round(coordinate);
    return std::abs(coordinate - whole) < tolerance::wholeNumber ? whole + 0.0 : coordinate;
}

/// The box whose `planesOf` these are, if it lies in the world and is too thick for any tolerance to shape it.
std::optional<Bounds> plainBoxOf(std::span<const std::optional<Plane>> planes)
{
    const std::array<Plane, 6> sides = planesOf({});
    if (planes.size() != sides.size()) {
        return std::nullopt;
    }
    Bounds box;
    for (int face = 0; face < 6; ++face) {
        const std::optional<Plane>& plane = planes[face];
        if (!plane || plane->normal != sides[face].normal) {
            return std::nullopt;
        }
        (face % 2 == 0 ? box.min : box.max)[face / 2] = wholeIfNear(plane->normal[face / 2] * plane->distance);
    }
    const bool isThick = glm::all(glm::greaterThan(box.size(), Vec3{100 * tolerance::weld}));
    return isThick && Bounds::world().contains(box) ? std::optional(box) : std::nullopt;
}

} // namespace

std::string_view describe(SolidFault fault)
{
    switch (fault) {
    case SolidFault::NoVolume:
        return "has no volume";
    case SolidFault::Open:
        return "has no volume: its faces do not close it";
    case SolidFault::OutsideWorld:
        return "reaches outside the world, which ends 65536 units from the origin";
    case SolidFault::TooManyPlanes:
        return "has more than 1024 faces";
    }
    return {};
}

std::expected<ConvexSolid, SolidFault> ConvexSolid::enclosedBy(std::span<const std::optional<Plane>> planes)
{
    if (planes.size() > maxPlanesPerSolid) {
        return std::unexpected(SolidFault::TooManyPlanes);
    }
    // Most brushes are boxes, and cutting gives them all the same corners and edges in the same order.
    if (const std::optional<Bounds> box = plainBoxOf(planes)) {
        static const ConvexSolid cube = [] {
            // The empty seventh entry bypasses this shortcut, so that the box is cut like any other solid.
            std::array<std::optional<Plane>, 7> sides;
            std::ranges::copy(planesOf(Bounds::around(Vec3{0}, 1)), sides.begin());
            return enclosedBy(sides).value();
        }();
        ConvexSolid solid = cube;
        for (Vec3& vertex : solid.m_vertices) {
            vertex = glm::mix(box->min, box->max, glm::greaterThan(vertex, Vec3{0}));
        }
        for (Side& side : solid.m_sides) {
            side.plane = *planes[side.face];
        }
        solid.m_bounds = *box;
        return solid;
    }
    const std::vector<NumberedPlane> distinct = distinctPlanes(planes);
    ConvexSolid solid;
    for (const NumberedPlane& own : distinct) {
        Polygon polygon = uncutSquare(own.plane);
        for (const NumberedPlane& other : distinct) {
            if (other.face != own.face) {
                clipPolygon(polygon, other.plane);
            }
        }
        solid.addSide(own.plane, own.face, polygon);
    }

    if (solid.m_sides.empty()) {
        return std::unexpected(SolidFault::NoVolume);
    }
    if (largestComponent(solid.m_bounds.size()) > uncutReach / 2) {
        return std::unexpected(SolidFault::Open);
    }
    if (solid.m_sides.size() < 4 || solid.isFlat()) {
        return std::unexpected(SolidFault::NoVolume);
    }
    if (!Bounds::world().contains(solid.m_bounds)) {
        return std::unexpected(SolidFault::OutsideWorld);
    }
    solid.findEdges();
    return solid;
}

std::expected<ConvexSolid, SolidFault> ConvexSolid::fromBox(const Bounds& box)
{
    std::array<std::optional<Plane>, 6> planes;
    std::ranges::copy(planesOf(box), planes.begin());
    return enclosedBy(planes);
}

void ConvexSolid::addSide(const Plane& plane, int face, const Polygon& polygon)
{
    const std::size_t firstCorner = m_corners.size();
    const std::size_t firstVertex = m_vertices.size();
    for (const Vec3& point : polygon) {
        const std::uint16_t vertex = weldVertex(point);
        if (std::find(m_corners.begin() + static_cast<std::ptrdiff_t>(firstCorner), m_corners.end(), vertex) ==
            m_corners.end()) {
            m_corners.push_back(vertex);
        }
    }
    const std::size_t count = m_corners.size() - firstCorner;
    if (count < 3) {
        m_corners.resize(firstCorner);
        m_vertices.resize(firstVertex);
        return;
    }
    for (std::size_t vertex = firstVertex; vertex < m_vertices.size(); ++vertex) {
        m_bounds.include(m_vertices[vertex]);
    }
    m_sides.push_back({plane, face, static_cast<std::uint32_t>(firstCorner), static_cast<std::uint32_t>(count)});
}

std::uint16_t ConvexSolid::weldVertex(Vec3 point)
{
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = wholeIfNear(point[axis]);
    }
    const auto found = std::ranges::find_if(
        m_vertices, [&](const Vec3& vertex) { return largestComponent(glm::abs(vertex - point)) < tolerance::weld; });
    const auto index = static_cast<std::uint16_t>(found - m_vertices.begin());
    if (found == m_vertices.end()) {
        m_vertices.push_back(point);
    }
    return index;
}

void ConvexSolid::findEdges()
{
    m_edges.reserve(m_corners.size() / 2);
    for (std::size_t index = 0; index < m_sides.size(); ++index) {
        const auto side = static_cast<std::uint16_t>(index);
        const std::span<const std::uint16_t> corners = cornersOf(m_sides[side]);
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const std::uint16_t from = corners[corner];
            const std::uint16_t to = corners[(corner + 1) % corners.size()];
            const auto twin = std::ranges::find(m_edges, std::array{to, from}, &Edge::vertices);
            if (twin == m_edges.end()) {
                m_edges.push_back({{from, to}, {side, side}});
            } else {
                twin->sides[1] = side;
            }
        }
    }
}

bool ConvexSolid::isFlat() const
{
    return std::ranges::any_of(m_sides, [&](const Side& side) {
        return std::ranges::all_of(m_vertices,
                                   [&](const Vec3& vertex) { return side.plane.heightOf(vertex) > -tolerance::weld; });
    });
}

Polygon ConvexSolid::polygonOf(const Side& side) const
{
    Polygon polygon;
    polygon.reserve(side.cornerCount);
    for (const std::uint16_t corner : cornersOf(side)) {
        polygon.push_back(m_vertices[corner]);
    }
    return polygon;
}

const ConvexSolid::Side* ConvexSolid::sideOfFace(int face) const
{
    const auto found = std::ranges::find(m_sides, face, &Side::face);
    return found == m_sides.end() ? nullptr : &*found;
}

double ConvexSolid::volume() const
{
    const Vec3 apex = m_vertices.front();
    double sixfold = 0;
    for (const Side& side : m_sides) {
        const Polygon polygon = polygonOf(side);
        for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
            sixfold += glm::dot(polygon[0] - apex, glm::cross(polygon[corner - 1] - apex, polygon[corner] - apex));
        }
    }
    return sixfold / 6;
}

std::optional<ConvexSolid::Crossing> ConvexSolid::entryOf(const Ray& ray) const
{
    Crossing entry;
    double exit = std::numeric_limits<double>::infinity();
    for (const Side& side : m_sides) {
        const double height = side.plane.heightOf(ray.origin);
        const double approach = -glm::dot(side.plane.normal, ray.direction);
        if (approach > 0) {
            if (height / approach > entry.distance) {
                entry = {height / approach, &side};
            }
        } else if (height > 0) {
            return std::nullopt;
        } else if (approach < 0) {
            exit = std::min(exit, height / approach);
        }
    }
    return entry.side != nullptr && entry.distance <= exit ? std::optional(entry) : std::nullopt;
}

} // namespace brushwalk
