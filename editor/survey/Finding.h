#pragma once

#include "runtime/map/Map.h"
#include "runtime/sim/Walk.h"

namespace brushwalk {

enum class FindingKind : std::uint8_t { Hole, Trap, Stuck, Snag, Forbidden, Unreachable, BadSpawn };

inline constexpr std::array<std::string_view, 7> findingKindNames{"hole",      "trap",        "stuck",   "snag",
                                                                  "forbidden", "unreachable", "badSpawn"};

inline std::string_view nameOf(FindingKind kind)
{
    return findingKindNames.at(static_cast<std::size_t>(kind));
}

/// One fault of a level.
struct Finding {
    FindingKind kind = FindingKind::Hole;
    Vec3 position{0};
    std::string message;
    /// The brush or entity at fault, where there is one.
    Id subject = noId;
    /// From a spawn until the fault shows, and already replayed. Empty for `Unreachable` and `BadSpawn`.
    std::optional<Walk> walk;
    /// Other places where the same fault shows, such as the rest of a hole's rim.
    std::vector<Vec3> extent;
    /// The `accepted` entity that marks it as intended.
    Id acceptedBy = noId;

    bool isAccepted() const { return acceptedBy != noId; }
};

/// Adds an `accepted` entity at the finding, with an identity from `Map::newIdentity`. Removing that entity reopens it.
MapChange acceptFinding(const Finding& finding, const Identity& identity);

/// Sets each finding's `acceptedBy` from the map as it is now, so that accepting needs no new survey.
void markAccepted(const Map& map, std::span<Finding> findings);

} // namespace brushwalk
