#pragma once

#include "runtime/parts/EntityGraph.h"

#include <functional>

namespace brushwalk {

/// The sorted names of the map's stock classes and contents that may change where the player gets in their game, in a
/// way that is not simulated. `matters` says which parts have a say in that.
std::vector<std::string> unsimulatedIn(const Map& map, const EntityGraph& entityGraph,
                                       const std::function<bool(const Part&)>& matters);

} // namespace brushwalk
