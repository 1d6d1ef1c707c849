#pragma once

#include "runtime/collision/CollisionWorld.h"
#include "runtime/map/Presence.h"

namespace brushwalk {

enum class Walkability : std::uint8_t { Walkable, TooSteep, CrouchOnly, TooLow };

struct WalkabilityPatch {
    Polygon polygon;
    Walkability walkability = Walkability::Walkable;
};

/// Each upward face that blocks the map's player, and after those the parts of walkable ones that have something
/// overhead within the player's height. Hidden brushes have no patches, but still count as overhead.
std::vector<WalkabilityPatch> walkabilityOf(const Map& map, const CollisionWorld& world,
                                            const PresenceOf& presence = nullptr);

} // namespace brushwalk
