#pragma once

#include "runtime/geometry/Bounds.h"

#include <array>
#include <optional>
#include <vector>

namespace brushwalk {

/// Three points of a plane, anticlockwise seen from outside.
using PlanePoints = std::array<Vec3, 3>;
using Polygon = std::vector<Vec3>;

/// The axis itself, for a unit vector that differs from one by the noise that a quarter turn leaves, such as 6e-17.
Vec3 withoutNoise(const Vec3& normal);

/// The points where `dot(normal, point) == distance`. The unit normal points outside.
struct Plane {
    Vec3 normal{worldUp};
    double distance = 0;

    /// Empty when the points lie on one line.
    static std::optional<Plane> through(const PlanePoints& points);

    /// Positive outside, negative inside.
    double heightOf(const Vec3& point) const { return glm::dot(normal, point) - distance; }
    bool isAxial() const { return glm::abs(normal[dominantAxis(normal)]) == 1; }
    bool coincidesWith(const Plane& other) const;
    PlanePoints points() const;
};

/// The outward planes of a box, in the order -X, +X, -Y, +Y, -Z, +Z.
std::array<Plane, 6> planesOf(const Bounds& box);

/// Cuts away the part of a convex polygon that is outside the plane.
void clipPolygon(Polygon& polygon, const Plane& plane);

Vec3 averageOf(const Polygon& points);

struct Ray {
    Vec3 origin{0};
    /// Of unit length.
    Vec3 direction{0, 0, -1};

    Vec3 at(double distance) const { return origin + direction * distance; }
    /// The distance at which the ray crosses the plane, from either side; empty when it never does.
    std::optional<double> distanceTo(const Plane& plane) const;
};

} // namespace brushwalk
