#pragma once

#include "runtime/map/Map.h"
#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// The bake with two bounces: its rays beside Embree's, its cost beside direct light, a moved lamp, and two cores.
std::vector<Row> lightRows(const Map& map);
/// The runtime's first frame of an export, with its bake and without. It needs a display.
std::vector<Row> firstFrameRows(const Map& map);
/// The map with so many bounces, or with classic light.
Map withBounces(Map map, std::optional<int> bounces);

} // namespace brushwalk::test
