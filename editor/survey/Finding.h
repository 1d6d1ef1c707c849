#pragma once

#include "runtime/map/Map.h"
#include "runtime/sim/Walk.h"

namespace brushwalk {

enum class FindingKind : std::uint8_t { Hole, Trap, Stuck, Snag, Forbidden, Unreachable, BadSpawn, Softlock, Skip };
enum class Severity : std::uint8_t { Note, Warning, Error };

inline constexpr std::array<std::string_view, 9> findingKindNames{
    "hole", "trap", "stuck", "snag", "forbidden", "unreachable", "badSpawn", "softlock", "skip"};
inline constexpr std::array<std::string_view, 3> severityNames{"note", "warning", "error"};

inline std::string_view nameOf(FindingKind kind)
{
    return findingKindNames.at(static_cast<std::size_t>(kind));
}

inline std::string_view nameOf(Severity severity)
{
    return severityNames.at(static_cast<std::size_t>(severity));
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
    /// How far apart the points of `extent` can lie. A later survey may meet the same fault between them.
    double spacing = 0;
    /// Where its walk begins or, for an unreachable goal, the start. `noId` in a map without a spawn.
    Id spawn = noId;
    /// The `accepted` entity that covers its position, if all of its extent is covered too.
    Id acceptedBy = noId;
    /// The `note` of that entity.
    std::string reason;
    Severity severity = Severity::Error;

    bool isDeadEnd() const
    {
        return kind == FindingKind::Softlock || kind == FindingKind::Trap || kind == FindingKind::Stuck;
    }
    bool isAccepted() const { return acceptedBy != noId; }
};

} // namespace brushwalk
