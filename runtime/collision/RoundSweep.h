#pragma once

#include "runtime/collision/TriangleSweep.h"
#include "runtime/geometry/ConvexSolid.h"

namespace brushwalk {

/// A sphere against a solid: round at its edges and corners.
std::optional<Meeting> meetSphereWithSolid(const Vec3& from, const Vec3& to, double radius, const ConvexSolid& solid);
std::optional<Meeting> meetSphereWithTriangle(const Vec3& from, const Vec3& to, double radius,
                                              const Triangle& triangle);

/// A box, a sphere or a ray against a box that is grown by `rounding` on every side, which makes a point a sphere.
/// The sweep must be a sphere, or `rounding` above 0.
std::optional<Meeting> meetRoundedBox(const Sweep& query, const Bounds& box, double rounding);

} // namespace brushwalk
