#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// Names copies that are about to be put into the map, so that they are wired to each other as their originals are, and
/// not to those originals. A name stays if it is free, or if only entities outside the copies refer to it.
void giveFreshNames(const Map& map, MapChange& copies);

} // namespace brushwalk
