#pragma once

#include "runtime/review/Timeline.h"

namespace brushwalk {

/// A walk that ends in the box on the map as it is now, made from the play up to its present tick.
///
/// Without edits that is the play itself. After one, the same inputs may go elsewhere, so it tries the play less the
/// time that it spent pushing at obstacles, and then only the play since the last edit. Empty when none gets there.
std::optional<Walk> retrace(const Timeline& timeline, const Map& map, const CollisionWorld& world, const Bounds& goal);

} // namespace brushwalk
