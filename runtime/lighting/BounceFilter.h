#pragma once

#include "runtime/lighting/Surfaces.h"

namespace brushwalk {

/// For each node of the sheet, a weighted mean of what the elements have gathered that are near it, face its way and
/// are in its sight. Whose elements they are does not count, so the rays' noise goes and no seam comes.
std::vector<Light> filteredBounces(const Sheet& sheet, const Surfaces& surfaces, const Occluders& occluders);

/// Around all the elements that can count for the sheet.
Bounds filterReachOf(const Sheet& sheet);
/// False if the elements of one cannot count for the other.
bool mayShareBounces(const Sheet& first, const Sheet& second);

} // namespace brushwalk
