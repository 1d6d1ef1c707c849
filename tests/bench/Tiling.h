#pragma once

#include "runtime/map/Map.h"

namespace brushwalk::test {

/// Copies of the level side by side, and then in storeys, until there are more than `brushes` brushes or the world is
/// full. The first copy is the level itself; each of the others has its own ids and its own names for its wiring.
Map tiled(const Map& level, std::size_t brushes);

} // namespace brushwalk::test
