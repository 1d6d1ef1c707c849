#pragma once

#include "runtime/map/Brush.h"

namespace brushwalk {

/// The alignment of a face that has none: one texel per unit from the world's origin, upright and unmirrored on a wall.
Alignment defaultAlignment(const Vec3& normal);

/// The face's own, or the default where it has none or one that would smear the image along it.
Alignment alignmentOn(const Face& face, const Vec3& normal);

/// In whole images, with v running down the image. `imageSize` is in texels.
Vec2 textureCoordinates(const Alignment& alignment, const Vec3& point, const Vec2& imageSize);

} // namespace brushwalk
