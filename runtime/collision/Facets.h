#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// A flat piece of something's surface.
struct Facet {
    /// Anticlockwise, seen from where the normal points.
    Polygon corners;
    Plane plane;
};

std::vector<Facet> facetsOf(const BrushShape& shape);
/// The sides of a brush, or both sides of each of a patch's triangles. Anything else has none.
std::vector<Facet> facetsOf(const Map& map, Id id);

/// The ids of the brushes and then of the patches.
std::vector<Id> brushesAndPatchesOf(const Map& map);

} // namespace brushwalk
