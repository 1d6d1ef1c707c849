#include "editor/tools/Viewpoint.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {

Viewpoint Viewpoint::perspective(const Vec3& eye, const Orientation& look, double fieldOfView, const Vec2& size)
{
    return {eye, look, size, size.y / 2 * cosDegrees(fieldOfView / 2) / sinDegrees(fieldOfView / 2)};
}

Viewpoint Viewpoint::flat(int axis, const Vec3& center, double scale, const Vec2& size)
{
    return {center, Orientation::fromAngles(axis == 0 ? 90 : 0, axis == 1 ? -90 : 0), size, scale, axis};
}

Ray Viewpoint::rayThrough(const Vec2& pixel) const
{
    const Vec2 fromMiddle = (pixel - size * 0.5) / scale;
    const Vec3 offset = axes.right * fromMiddle.x - axes.up * fromMiddle.y;
    if (!flatAxis) {
        return {position, glm::normalize(axes.forward + offset)};
    }
    Vec3 origin = position + offset;
    origin[*flatAxis] = worldLimit + 1;
    return {origin, axes.forward};
}

std::optional<Vec2> Viewpoint::project(const Vec3& point) const
{
    const Vec3 offset = point - position;
    const double depth = flatAxis ? 1 : glm::dot(offset, axes.forward);
    if (depth <= 0) {
        return std::nullopt;
    }
    return size * 0.5 + Vec2{glm::dot(offset, axes.right), -glm::dot(offset, axes.up)} * (scale / depth);
}

std::pair<double, Vec3> Viewpoint::nearestOnSegment(const Vec2& pixel, const Vec3& from, const Vec3& to) const
{
    const double along = nearestAlongLine(rayThrough(pixel), from, to - from).value_or(0);
    const Vec3 point = from + (to - from) * std::clamp(along, 0.0, 1.0);
    const std::optional<Vec2> seen = project(point);
    return {seen ? glm::length(*seen - pixel) : std::numeric_limits<double>::infinity(), point};
}

Vec3 Viewpoint::worldDirectionOf(const Vec3& step) const
{
    if (flatAxis) {
        return axes.right * step.x + axes.up * step.y - axes.forward * step.z;
    }
    const int across = dominantAxis(axes.right);
    const Vec3 right = axisVector(across) * glm::sign(axes.right[across]);
    return right * step.x + glm::cross(worldUp, right) * step.y + worldUp * step.z;
}

std::optional<double> nearestAlongLine(const Ray& ray, const Vec3& origin, const Vec3& direction)
{
    const Vec3 across = direction - ray.direction * glm::dot(direction, ray.direction);
    const double squared = glm::dot(across, across);
    if (squared <= 1e-4 * glm::dot(direction, direction)) {
        return std::nullopt;
    }
    return glm::dot(ray.origin - origin, across) / squared;
}

} // namespace brushwalk
