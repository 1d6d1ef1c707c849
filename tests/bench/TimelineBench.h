#pragma once

#include "runtime/map/Map.h"

namespace brushwalk::test {

/// Records an hour of play from the map's first spawn, and prints its memory and the time of a seek.
void benchTimeline(const Map& map, bool json);

} // namespace brushwalk::test
