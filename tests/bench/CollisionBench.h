#pragma once

#include "runtime/map/Map.h"
#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

struct CollisionReport {
    std::vector<Row> rows;
    /// Sentences on how well the two sides' answers agree.
    std::vector<std::string> checks;
    std::string json;
};

/// Sweeps, rays, building and ticks beside Bullet's, on the map and, with `tiling`, on it tiled past 100,000 brushes.
/// Throws when the map has nowhere to stand.
CollisionReport benchCollision(const Map& map, bool tiling);

/// The seconds that a tick of random play takes.
double measureTick(const Map& map);

} // namespace brushwalk::test
