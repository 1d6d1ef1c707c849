#pragma once

#include "editor/formats/quake/QuakeSyntax.h"

namespace brushwalk {

/// The face's texture alignment in our axes, whichever style it was written in.
Alignment alignmentOf(const QuakeFace& face);

// Each of these writes an alignment into a face that has its points.

/// For an alignment in texels. False, with the face unchanged, when the style cannot hold it.
bool alignAsStandard(QuakeFace& face, const Alignment& alignment);
/// For an alignment in texels.
void alignAsValve(QuakeFace& face, const Alignment& alignment);
/// For an alignment in whole images.
void alignAsMatrix(QuakeFace& face, const Alignment& alignment);

/// The same placing of an image of this size, counted in whole images or in texels.
Alignment recounted(Alignment alignment, bool inImages, const Vec2& imageSize);

} // namespace brushwalk
