#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Brush.h"

namespace brushwalk {

/// Welding can merge the corners of a sliver in a way that leaves an edge with one side.
bool isClosed(const ConvexSolid& solid);

/// A shape of these faces, less those that add nothing; as a `box` where it can be. Refused, with the end of the
/// sentence "The brush ...", when they enclose no solid.
Result<BrushShape> solidFrom(std::vector<Face> faces);

/// A face in the plane of the points. Where a model has a face in that plane it is that very face; otherwise it looks
/// like the model's face that is turned most nearly the same way. The models must have solids.
Face faceLike(std::span<const BrushShape> models, const PlanePoints& points);

/// Three of the corners, in their order, that fix the plane well.
PlanePoints pointsOf(const Polygon& polygon);

/// Whether they share a volume or, with a positive `reach`, come that near each other.
bool solidsMeet(const ConvexSolid& a, const ConvexSolid& b, double reach);
/// Whether the point is inside, or on the surface to within the weld.
bool holds(const ConvexSolid& solid, const Vec3& point);

} // namespace brushwalk
