#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Brush.h"

namespace brushwalk {

// CSG on convex brushes. Every shape given here must have a solid. A piece thinner than the weld tolerance is dropped.

/// The part behind the plane of the points; empty when there is none.
std::optional<BrushShape> clipped(const BrushShape& shape, const PlanePoints& plane);
PlanePoints flipped(PlanePoints plane);

/// Convex pieces that fill what is left of the shape. Where the cutter has a material, the cut faces take it.
std::vector<BrushShape> subtracted(const BrushShape& shape, const BrushShape& cutter);

// These are refused with the end of the sentence "The brush ...".

Result<std::vector<BrushShape>> hollowed(const BrushShape& shape, double thickness);
Result<BrushShape> merged(std::span<const BrushShape> shapes);
Result<BrushShape> intersected(std::span<const BrushShape> shapes);
/// A new prism that stands on the face.
Result<BrushShape> extruded(const BrushShape& shape, int face, double distance);

} // namespace brushwalk
