#include "runtime/render/Overlay.h"

#include "runtime/geometry/Angles.h"

#include <algorithm>

namespace brushwalk {

std::array<Polygon, 6> sidesOf(const Bounds& box)
{
    const auto side = [&](int a, int b, int c, int d) {
        return Polygon{box.corner(a), box.corner(b), box.corner(c), box.corner(d)};
    };
    return {side(0, 4, 6, 2), side(1, 3, 7, 5), side(0, 1, 5, 4), side(2, 6, 7, 3), side(0, 2, 3, 1), side(4, 5, 7, 6)};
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

void Overlay::addFigure(const Bounds& box, double yaw, Color color)
{
    struct Part {
        /// Across and in depth from -1 to 1, with the front at -1; in height from 0 to 1.
        Bounds extent;
        Color color;
    };
    constexpr Color dark{52, 60, 78};
    constexpr Color pale{236, 238, 242};
    const std::array parts{Part{{{-0.62, 0, -0.34}, {-0.08, 0.45, 0.34}}, dark},
                           Part{{{0.08, 0, -0.34}, {0.62, 0.45, 0.34}}, dark},
                           Part{{{-0.66, 0.45, -0.44}, {0.66, 0.82, 0.44}}, color},
                           Part{{{-0.96, 0.44, -0.24}, {-0.7, 0.8, 0.24}}, pale},
                           Part{{{0.7, 0.44, -0.24}, {0.96, 0.8, 0.24}}, pale},
                           Part{{{-0.48, 0.835, -0.48}, {0.48, 0.99, 0.48}}, pale},
                           Part{{{-0.38, 0.9, -0.56}, {0.38, 0.95, -0.48}}, dark}};
    const Orientation heading = Orientation::fromAngles(yaw);
    const Vec3 feet{box.center().x, box.min.y, box.center().z};
    const double reach = std::min(box.size().x, box.size().z) / 2;
    for (const Part& part : parts) {
        for (Polygon& side : sidesOf(part.extent)) {
            for (Vec3& point : side) {
                point = feet + (heading.right * point.x - heading.forward * point.z) * reach +
                        worldUp * (point.y * box.size().y);
            }
            fills.push_back({std::move(side), part.color});
        }
    }
}

} // namespace brushwalk
