#include "runtime/geometry/Plane.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {

Vec3 withoutNoise(const Vec3& normal)
{
    const int axis = dominantAxis(normal);
    const Vec3 axial = axisVector(axis) * (normal[axis] > 0 ? 1.0 : -1.0);
    return (glm::length(normal - axial) < tolerance::sameNormal ? axial : normal) + 0.0;
}

std::optional<Plane> Plane::through(const PlanePoints& points)
{
    const Vec3 first = points[1] - points[0];
    const Vec3 second = points[2] - points[0];
    Vec3 normal = glm::cross(first, second);
    const double length = glm::length(normal);
    if (!std::isfinite(length) || length <= tolerance::sameNormal * glm::length(first) * glm::length(second)) {
        return std::nullopt;
    }
    normal = withoutNoise(normal / length);
    return Plane{normal, glm::dot(normal, points[0])};
}

bool Plane::coincidesWith(const Plane& other) const
{
    return std::abs(distance - other.distance) < tolerance::weld &&
           glm::length(normal - other.normal) < tolerance::sameNormal;
}

PlanePoints Plane::points() const
{
    constexpr double spacing = 64;
    const Vec3 origin = normal * distance;
    const Vec3 across = perpendicularTo(normal);
    return {origin + 0.0, origin + across * spacing + 0.0, origin + glm::cross(normal, across) * spacing + 0.0};
}

std::array<Plane, 6> planesOf(const Bounds& box)
{
    return {{{{-1, 0, 0}, -box.min.x},
             {{1, 0, 0}, box.max.x},
             {{0, -1, 0}, -box.min.y},
             {{0, 1, 0}, box.max.y},
             {{0, 0, -1}, -box.min.z},
             {{0, 0, 1}, box.max.z}}};
}

void clipPolygon(Polygon& polygon, const Plane& plane)
{
    if (std::ranges::none_of(polygon, [&](const Vec3& point) { return plane.heightOf(point) > tolerance::onPlane; })) {
        return;
    }
    Polygon kept;
    kept.reserve(polygon.size() + 1);
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const double fromHeight = plane.heightOf(from);
        const double toHeight = plane.heightOf(to);
        if (fromHeight <= tolerance::onPlane) {
            kept.push_back(from);
        }
        if (std::min(fromHeight, toHeight) < -tolerance::onPlane &&
            std::max(fromHeight, toHeight) > tolerance::onPlane) {
            Vec3 crossing = from + (to - from) * (fromHeight / (fromHeight - toHeight));
            if (plane.isAxial()) {
                const int axis = dominantAxis(plane.normal);
                crossing[axis] = plane.normal[axis] * plane.distance;
            }
            kept.push_back(crossing);
        }
    }
    polygon = std::move(kept);
}

Vec3 averageOf(const Polygon& points)
{
    Vec3 sum{0};
    for (const Vec3& point : points) {
        sum += point;
    }
    return sum / static_cast<double>(points.size());
}

std::optional<double> Ray::distanceTo(const Plane& plane) const
{
    const double distance = -plane.heightOf(origin) / glm::dot(direction, plane.normal);
    if (!std::isfinite(distance) || distance < 0) {
        return std::nullopt;
    }
    return distance;
}

} // namespace brushwalk
