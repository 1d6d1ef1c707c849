#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Brush.h"

namespace brushwalk {

/// The smallest convex shape around the points, with faces like those of the models. Refused as `solidFrom` is.
Result<BrushShape> hullOf(std::vector<Vec3> points, std::span<const BrushShape> models = {});
Result<BrushShape> hullOf(std::vector<Vec3> points, const std::string& material);

} // namespace brushwalk
