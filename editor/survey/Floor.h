#pragma once

#include "runtime/geometry/Plane.h"

#include <cstdint>
#include <span>

namespace brushwalk {

/// How the player gets to a piece of floor. `OneWay` has no way back to a spawn but dying, and wins over `ByJumping`.
enum class Access : std::uint8_t { OnFoot, ByJumping, OneWay, NotReached };

struct FloorPatch {
    /// Convex, lying on a brush's face, and anticlockwise seen from above.
    Polygon polygon;
    Access access = Access::NotReached;
    /// The `Progression::Area::stage` from which it is reached.
    int stage = 0;

    bool operator==(const FloorPatch&) const = default;
};

/// Square units, as seen from above.
double planArea(const Polygon& polygon);
/// Appends the convex pieces of the polygon that are outside the cutter, as seen from above.
void subtractInPlan(const Polygon& polygon, const Polygon& cutter, std::vector<Polygon>& pieces);

/// The floor that only one of two surveys reached. Floor that was built or removed between them counts too.
struct FloorChange {
    std::vector<Polygon> gained;
    std::vector<Polygon> lost;
    double gainedArea = 0;
    double lostArea = 0;
};

/// Floors that are within `sameHeight` of each other count as one.
FloorChange compareFloors(std::span<const FloorPatch> before, std::span<const FloorPatch> after,
                          double sameHeight = 0.5);

/// Pieces of floor that hang together.
struct Stretch {
    double area = 0;
    /// On its largest piece.
    Vec3 position{0};
};

/// The largest comes first.
std::vector<Stretch> stretchesOf(std::span<const Polygon> pieces, double stepHeight);

} // namespace brushwalk
