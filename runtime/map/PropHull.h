#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Brush.h"

namespace brushwalk {

inline constexpr std::size_t mostHullCorners = 64;

/// A model may be in metres or in millimetres, so its hull is made at a size that suits the tolerances of brushes.
double hullScaleFor(const Bounds& box);

/// The convex hull of a model's vertices, around the centre of their box and `hullScaleFor` times their size. Of a
/// hull with more than `mostHullCorners`, it has those that stand out most.
Result<BrushShape> propHullOf(std::span<const Vec3> vertices, const Bounds& box);

} // namespace brushwalk
