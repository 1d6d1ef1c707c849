#pragma once

#include "runtime/map/Map.h"
#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

Placement placementAt(const Entity& spawn);

/// The spawn with this name, or the first one for an empty name.
Result<Placement> findSpawn(const Map& map, std::string_view name = {});

/// Somewhere to stand in a map without a spawn: on top of its widest brush that blocks the player.
Placement placeWithoutSpawn(const Map& map);

/// Where the body respawns at a checkpoint, whose volume may be sunk into the floor.
Placement respawnAt(const Part& checkpoint, const Body& body);

/// Tells the player that the start did not fit, and what came of it; empty when it did.
std::optional<std::string> noticeAboutStart(const State& first);

} // namespace brushwalk
