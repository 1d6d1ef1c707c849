#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Brush.h"

namespace brushwalk {

// Every shape given here must have a solid. Each edit is refused with the end of the sentence "The brush ...".

/// Whether the two points are near enough to be edited as one vertex.
bool isSamePlace(const Vec3& a, const Vec3& b);
bool hasVertexAmong(const BrushShape& shape, std::span<const Vec3> places);

/// Moves those of its vertices that are at the places. A vertex that lands on another is welded to it. With `rigid`,
/// each must stay a corner, as the ends of an edge and the corners of a face must. With `locksUvs`, images stretch with
/// their faces.
Result<BrushShape> withVerticesMoved(const BrushShape& shape, std::span<const Vec3> places, const Vec3& offset,
                                     bool rigid, bool locksUvs = false);
Result<BrushShape> withVertexAdded(const BrushShape& shape, const Vec3& place);
Result<BrushShape> withoutVertices(const BrushShape& shape, std::span<const Vec3> places);
Result<BrushShape> snappedToGrid(const BrushShape& shape, double step);

} // namespace brushwalk
