#pragma once

#include <glm/glm.hpp>

namespace brushwalk {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

inline constexpr Vec3 worldUp{0, 1, 0};

/// The unit vector along X (0), Y (1) or Z (2).
inline Vec3 axisVector(int axis)
{
    Vec3 unit{0};
    unit[axis] = 1;
    return unit;
}

/// The axis of the largest component; the earlier axis wins a tie.
inline int dominantAxis(const Vec3& vector)
{
    const Vec3 size = glm::abs(vector);
    if (size.x >= size.y && size.x >= size.z) {
        return 0;
    }
    return size.y >= size.z ? 1 : 2;
}

inline Vec3 horizontal(const Vec3& vector)
{
    return {vector.x, 0, vector.z};
}

inline double largestComponent(const Vec3& vector)
{
    return glm::max(vector.x, glm::max(vector.y, vector.z));
}

/// A unit vector at right angles to the unit vector `normal`.
inline Vec3 perpendicularTo(const Vec3& normal)
{
    return glm::normalize(glm::cross(normal, axisVector((dominantAxis(normal) + 1) % 3)));
}

} // namespace brushwalk
