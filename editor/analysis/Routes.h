#pragma once

#include "runtime/review/Timeline.h"

#include <stop_token>

// A route is a walk that is pinned to a map as a test of it.

namespace brushwalk {

struct RouteOutcome {
    std::string name;
    /// Empty when it passed.
    std::vector<Problem> failures;
    /// Whether each of the route's expectations held.
    std::vector<bool> held;
    std::int64_t ticks = 0;

    bool passed() const { return failures.empty(); }
};

/// Its own name, or "route 3" for one that has none or cannot be read.
std::string nameOfRoute(const Map& map, std::size_t index);

/// A route that cannot be read, has no start or starts in a solid, expects nothing or uses no-clip fails. `file` is the
/// map's, for messages. Once it is stopped, its outcome means nothing.
RouteOutcome runRoute(const Map& map, const CollisionWorld& world, std::size_t index, const std::string& file,
                      const std::stop_token& stop = {});

/// The play up to its present tick, expected to do what it did. Refused if it cannot be retraced on the map as it is
/// now, if it uses no-clip or a tester's interventions, or if it would pass without moving.
Result<Walk> routeFrom(const Timeline& timeline, const Map& map, const CollisionWorld& world);

} // namespace brushwalk
