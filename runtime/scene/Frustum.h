#pragma once

#include "runtime/geometry/Angles.h"
#include "runtime/geometry/Plane.h"

namespace brushwalk {

/// What a camera has in view.
struct Frustum {
    Vec3 eye{0};
    Orientation axes;
    /// The tangents of half the field of view, across and up.
    Vec2 spread{1};
    double nearPlane = 1;
    /// The viewport's size. When set, it enables occlusion culling: see `cullOccluded`.
    glm::ivec2 pixels{0};

    bool operator==(const Frustum& other) const
    {
        return eye == other.eye && axes.forward == other.axes.forward && axes.up == other.axes.up &&
               spread == other.spread && nearPlane == other.nearPlane && pixels == other.pixels;
    }

    /// Conservative: also true for some boxes that are just outside.
    bool meets(const Bounds& box) const
    {
        const Vec3 center = box.center() - eye;
        const Vec3 half = box.size() / 2.0;
        const auto reaches = [&](const Vec3& inwards) {
            return glm::dot(inwards, center) + glm::dot(glm::abs(inwards), half) >= 0;
        };
        const Vec3 across = axes.forward * spread.x;
        const Vec3 along = axes.forward * spread.y;
        return !box.isNone() && reaches(axes.forward) && reaches(across + axes.right) && reaches(across - axes.right) &&
               reaches(along + axes.up) && reaches(along - axes.up);
    }
};

} // namespace brushwalk
