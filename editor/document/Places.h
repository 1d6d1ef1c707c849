#pragma once

#include "runtime/map/Map.h"

// The bounds that the editor picks and frames by. They include patches, which do not count towards the size of a door
// or a volume in play.

namespace brushwalk {

/// Around a brush, a marker or a patch's control points; empty for anything that has no place in a view.
std::optional<Bounds> placeOf(const Map& map, Id id);
Bounds boundsOf(const Patch& patch);

/// Chords along the patch's rim, and along every few of the rows and columns within.
std::vector<std::array<Vec3, 2>> wiresOf(const Patch& patch);

} // namespace brushwalk
