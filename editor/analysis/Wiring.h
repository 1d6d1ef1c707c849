#pragma once

#include "runtime/parts/PartSource.h"

namespace brushwalk {

/// Why an entity of one of our classes will not do what it was made for, as the end of a sentence that starts with
/// it; empty when it will.
std::optional<std::string> wiringFault(const Map& map, const Names& names, const Entity& entity);

/// As `wiringFault`, for a goal, an item, a checkpoint or a forbidden volume that has no place in the level and so
/// cannot be tested.
std::optional<std::string> placeFault(const Map& map, const Entity& entity);
/// A sentence for each `wiringFault` and each of the `logicFaults` of the entities in play.
std::vector<std::string> wiringFaults(const Map& map);

} // namespace brushwalk
