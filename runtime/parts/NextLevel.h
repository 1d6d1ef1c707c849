#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The level that a goal or an imported exit leads to, as it is written; empty for none. `findLevel` finds its file.
std::string nextLevelOf(const Map& map, const Entity& entity);

} // namespace brushwalk
