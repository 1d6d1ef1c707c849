#pragma once

#include "runtime/collision/Query.h"

namespace brushwalk {

/// Where a sweep first meets one shape.
struct Meeting {
    /// A fraction of the move; negative when the sweep starts inside.
    double entry = -1;
    /// The height above the plane at the start, and how much of it the whole move takes away.
    double height = 0;
    double approach = 0;
    /// On the shape that was met, facing the mover.
    Plane plane;
    int face = noFace;
    /// Only for rays: it runs along a face and never goes in.
    bool grazes = false;
};

/// A sweep's way through one convex piece.
struct Crossing {
    Meeting in;
    /// That of the reversed sweep.
    Meeting out;
};

} // namespace brushwalk
