#pragma once

#include "runtime/geometry/Angles.h"
#include "runtime/geometry/Plane.h"

#include <glm/gtc/quaternion.hpp>

namespace brushwalk {

using Quaternion = glm::dquat;

inline constexpr Quaternion noTurn{1, 0, 0, 0};

/// Anticlockwise, seen from where the unit axis points.
Quaternion turnAbout(const Vec3& axis, double degrees);
/// Where the turn takes the axes of something that looks along -Z.
Orientation orientationOf(const Quaternion& turn);

/// A rigid move from something's authored pose: a turn about the pivot, and then the offset.
struct Pose {
    Vec3 offset{0};
    Vec3 pivot{0};
    Quaternion turn = noTurn;

    bool isTurned() const { return turn != noTurn; }
    bool isAtRest() const { return !isTurned() && offset == Vec3{0}; }

    Vec3 apply(const Vec3& point) const { return (isTurned() ? pivot + turn * (point - pivot) : point) + offset; }
    Plane apply(const Plane& plane) const;
    /// The box refitted around the moved one.
    Bounds apply(const Bounds& box) const;
    Polygon apply(Polygon polygon) const;
    /// The point that `apply` takes to this one.
    Vec3 undo(const Vec3& point) const
    {
        return isTurned() ? pivot + glm::conjugate(turn) * (point - offset - pivot) : point - offset;
    }

    bool operator==(const Pose&) const = default;
};

} // namespace brushwalk
