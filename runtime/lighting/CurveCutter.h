#pragma once

#include "runtime/lighting/LitObject.h"

namespace brushwalk {

struct Obstacles {
    std::vector<const Brush*> brushes;
    /// Of other curves.
    std::vector<Polygon> triangles;
};

/// Adds the next side of a curve to the object: the front, and then the back. It gets sheets that none of the walls
/// crosses, so that no luxel is shared by two rooms.
void cutCurve(LitObject& object, const std::shared_ptr<const Curve>& curve, const Obstacles& walls);
/// As `cutCurve`, with one sheet over all of it.
void coverCurve(LitObject& object, const std::shared_ptr<const Curve>& curve);

} // namespace brushwalk
