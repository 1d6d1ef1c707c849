#pragma once

#include "runtime/collision/Query.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// Where a swept box met a brush, a patch or an actor. A trace gives only where the box's own origin stopped.
struct ImpactSite {
    /// The middle of the area of contact.
    Vec3 point{0};
    Vec3 normal{worldUp};
    /// The face or the patch's triangle that was hit; empty on an edge or a corner.
    Polygon face;
    /// The swept box, where it stopped.
    Bounds box;
};

/// The map must be as it was when the trace was made, and `pose` is that of the entity that was hit. With a `radius`,
/// the box is the one around the sphere that was swept.
ImpactSite siteOf(const Map& map, const Trace& trace, const Bounds& sweptBox, const Pose& pose = {}, double radius = 0);

} // namespace brushwalk
