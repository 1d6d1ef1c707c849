#include "runtime/scene/Overlay.h"

#include <algorithm>

namespace brushwalk {

std::array<Polygon, 6> sidesOf(const Bounds& box)
{
    const auto side = [&](int a, int b, int c, int d) {
        return Polygon{box.corner(a), box.corner(b), box.corner(c), box.corner(d)};
    };
    return {side(0, 4, 6, 2), side(1, 3, 7, 5), side(0, 1, 5, 4), side(2, 6, 7, 3), side(0, 2, 3, 1), side(4, 5, 7, 6)};
}

std::vector<Polygon> facetsOf(const Vec3& center, double radius)
{
    constexpr int step = 20;
    const auto at = [&](int yaw, int pitch) { return center + Orientation::fromAngles(yaw, pitch).forward * radius; };
    std::vector<Polygon> facets;
    for (int pitch = -90; pitch < 90; pitch += step) {
        for (int yaw = 0; yaw < 360; yaw += step) {
            Polygon facet{at(yaw, pitch), at(yaw + step, pitch), at(yaw + step, pitch + step), at(yaw, pitch + step)};
            facet.erase(std::unique(facet.begin(), facet.end()), facet.end());
            facets.push_back(std::move(facet));
        }
    }
    return facets;
}

void Overlay::append(const Overlay& other)
{
    lines.insert(lines.end(), other.lines.begin(), other.lines.end());
    fills.insert(fills.end(), other.fills.begin(), other.fills.end());
    tags.insert(tags.end(), other.tags.begin(), other.tags.end());
}

void Overlay::addOutline(const Polygon& polygon, const Stroke& stroke)
{
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        lines.push_back({polygon[corner], polygon[(corner + 1) % polygon.size()], stroke});
    }
}

void Overlay::addEdges(const ConvexSolid& solid, const Stroke& stroke)
{
    for (const ConvexSolid::Edge& edge : solid.edges()) {
        lines.push_back({solid.vertices()[edge.vertices[0]], solid.vertices()[edge.vertices[1]], stroke});
    }
}

void Overlay::addEdges(const Bounds& box, const Stroke& stroke)
{
    for (int corner = 0; corner < 8; ++corner) {
        for (const int axisBit : {1, 2, 4}) {
            if ((corner & axisBit) == 0) {
                lines.push_back({box.corner(corner), box.corner(corner | axisBit), stroke});
            }
        }
    }
}

void Overlay::addFaces(const ConvexSolid& solid, Color color)
{
    for (const ConvexSolid::Side& side : solid.sides()) {
        fills.push_back({solid.polygonOf(side), color});
    }
}

void Overlay::addFaces(const Bounds& box, Color color)
{
    for (Polygon& side : sidesOf(box)) {
        fills.push_back({std::move(side), color});
    }
}

void Overlay::addArrow(const Vec3& from, const Vec3& to, const Stroke& stroke)
{
    const Vec3 shaft = to - from;
    const double length = glm::length(shaft);
    if (length == 0) {
        return;
    }
    const Vec3 across = perpendicularTo(shaft / length) * (length * 0.1);
    const Vec3 other = glm::cross(shaft / length, across);
    lines.push_back({from, to, stroke});
    for (const Vec3& spread : {across, -across, other, -other}) {
        lines.push_back({to, to - shaft * 0.25 + spread, stroke});
    }
}

void Overlay::addRings(const Vec3& center, double radius, const Stroke& stroke)
{
    for (int axis = 0; axis < 3; ++axis) {
        Polygon ring;
        for (int degrees = 0; degrees < 360; degrees += 15) {
            ring.push_back(center +
                           (axisVector(axis) * cosDegrees(degrees) + axisVector((axis + 1) % 3) * sinDegrees(degrees)) *
                               radius);
        }
        addOutline(ring, stroke);
    }
}

} // namespace brushwalk
