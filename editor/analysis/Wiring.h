#pragma once

#include "runtime/parts/PartSource.h"

namespace brushwalk {

/// Why an entity of one of our classes will not do what it was made for, as the end of a sentence that starts with
/// it; empty when it will.
std::optional<std::string> wiringFault(const Map& map, const Names& names, const Entity& entity);

/// A sentence for each such entity that is in play.
std::vector<std::string> wiringFaults(const Map& map);

} // namespace brushwalk
