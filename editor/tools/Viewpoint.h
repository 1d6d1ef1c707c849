#pragma once

#include "runtime/geometry/Angles.h"
#include "runtime/geometry/Plane.h"

namespace brushwalk {

/// How a view shows the world: in perspective, or flat along an axis. Pixels run right and down.
struct Viewpoint {
    /// The eye, or the point in the middle of a flat view.
    Vec3 position{0};
    Orientation axes;
    Vec2 size{1};
    /// Pixels to a unit; in perspective, at one unit from the eye.
    double scale = 1;
    /// The axis that a flat view looks down.
    std::optional<int> flatAxis;

    static Viewpoint perspective(const Vec3& eye, const Orientation& look, double fieldOfView, const Vec2& size);
    /// Axis 1 is the top view, 2 the front and 0 the side.
    static Viewpoint flat(int axis, const Vec3& center, double scale, const Vec2& size);

    Ray rayThrough(const Vec2& pixel) const;
    /// Empty for a point behind the eye.
    std::optional<Vec2> project(const Vec3& point) const;
    /// The length that a pixel covers at the point.
    double unitsPerPixel(const Vec3& point) const
    {
        return (flatAxis ? 1 : std::abs(glm::dot(point - position, axes.forward))) / scale;
    }
    /// The pixels from `pixel` to the nearest point of the segment as it is seen, and that point.
    std::pair<double, Vec3> nearestOnSegment(const Vec2& pixel, const Vec3& from, const Vec3& to) const;

    /// The world axis that a step to the right and up the screen, or towards the viewer, moves along. In perspective
    /// the steps are to the right, away, and upwards.
    Vec3 worldDirectionOf(const Vec3& step) const;
};

/// How near the pointer must be to a handle to take it.
inline constexpr double handlePixels = 9;

/// Where the mouse is, and the modifiers held.
struct Pointer {
    Viewpoint view;
    Vec2 pixel{0};
    bool shift = false;
    bool control = false;
    bool alt = false;

    Ray ray() const { return view.rayThrough(pixel); }
    /// Infinite for a point behind the eye.
    double pixelsTo(const Vec3& point) const
    {
        const std::optional<Vec2> seen = view.project(point);
        return seen ? glm::length(*seen - pixel) : std::numeric_limits<double>::infinity();
    }
    /// Where it points in a flat view, as deep as `depth` is.
    Vec3 flatPoint(const Vec3& depth) const
    {
        Vec3 point = ray().origin;
        point[*view.flatAxis] = depth[*view.flatAxis];
        return point;
    }
};

/// How far along the line, in multiples of `direction`, it comes nearest to the ray. Empty when they are near parallel.
std::optional<double> nearestAlongLine(const Ray& ray, const Vec3& origin, const Vec3& direction);

} // namespace brushwalk
