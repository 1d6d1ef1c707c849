#pragma once

#include "runtime/collision/Meeting.h"

namespace brushwalk {

/// It must have an area.
using Triangle = std::array<Vec3, 3>;

/// A box or a ray against either side of a triangle. A shape that has no thickness across the triangle, such as a ray,
/// is never inside it, and meets it only by going through.
std::optional<Meeting> meetBoxWithTriangle(const Vec3& from, const Vec3& to, const Bounds& box,
                                           const Triangle& triangle);

} // namespace brushwalk
