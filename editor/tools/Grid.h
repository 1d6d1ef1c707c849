#pragma once

#include "runtime/geometry/Plane.h"

#include <cmath>

namespace brushwalk {

struct Grid {
    static constexpr double finest = 0.125;
    static constexpr double coarsest = 256;

    double size = 16;
    bool snaps = true;
    bool shown = true;

    /// Without snapping, lengths still keep to the finest grid, which doubles hold exactly.
    double step() const { return snaps ? size : finest; }
    double nearest(double value) const { return std::round(value / step()) * step() + 0.0; }
    Vec3 nearest(const Vec3& point) const { return {nearest(point.x), nearest(point.y), nearest(point.z)}; }
    /// The nearest crossing of the grid that is drawn on the plane through the point.
    Vec3 nearestOnPlane(const Vec3& point, const Vec3& normal) const
    {
        const int axis = dominantAxis(normal);
        Vec3 snapped = nearest(point);
        snapped[axis] += glm::dot(point - snapped, normal) / normal[axis];
        snapped[axis] = std::abs(snapped[axis] - std::round(snapped[axis] / finest) * finest) < 1e-6
                            ? std::round(snapped[axis] / finest) * finest + 0.0
                            : snapped[axis];
        return snapped;
    }
    // A point picked on a face lies on its grid line only up to rounding.
    double below(double value) const { return std::floor(value / step() + 1e-6) * step() + 0.0; }
    double above(double value) const { return std::ceil(value / step() - 1e-6) * step() + 0.0; }
};

} // namespace brushwalk
