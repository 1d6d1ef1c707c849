#pragma once

#include "runtime/sim/Body.h"

// Measures the room around a body that has been stopped.

namespace brushwalk {

/// A stretch of free height, between heights above the bottom of the body.
struct Opening {
    double sill = 0;
    /// Infinite under the open sky.
    double lintel = 0;

    double height() const { return lintel - sill; }
};

/// The openings over the body's footprint at the position, from the lowest. There is always at least one.
std::vector<Opening> openingsAt(const Body& body, const Vec3& position);

/// A way through beside the obstacle, which the body overlaps.
struct Gap {
    /// Infinite when it has no other side nearby.
    double width = 0;
    /// How far the body would have to move sideways to clear the obstacle.
    double overlap = 0;
};

/// Ahead of the body at the position, along the horizontal unit vector. Empty when the obstacle spans its whole width.
std::optional<Gap> gapAhead(const Body& body, const Vec3& position, const Vec3& inwards);

/// The body's width along a horizontal unit vector.
double widthAlong(const Body& body, const Vec3& direction);

} // namespace brushwalk
