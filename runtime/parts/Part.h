#pragma once

#include "runtime/collision/Collider.h"
#include "runtime/parts/Track.h"

namespace brushwalk {

/// Where a body stands and looks.
struct Placement {
    Vec3 position{0};
    double yaw = 0;
    double pitch = 0;

    bool operator==(const Placement&) const = default;
};

/// A wait that does not end.
inline constexpr int endless = -1;

/// What one entity does in play, whichever class it is of. Times are in ticks.
struct Part {
    enum class Kind : std::uint8_t {
        /// Goes along its track when activated, waits, and comes back: a door, a button or a lift.
        Door,
        /// Keeps going along its track.
        Runner,
        /// Stands still until something removes it.
        Fixture,
        Trigger,
        Teleporter,
        Push,
        Kill,
        Goal,
    };
    enum class Use : std::uint8_t { Never, WithinReach, FromAfar };
    enum class Blocked : std::uint8_t { Reverse, Wait, Crush };

    Id id = noId;
    Kind kind = Kind::Fixture;
    /// The bounds of its brushes, its actor or its point, in the authored pose.
    Bounds drawn;

    /// The names of what it fires and of what it removes, after the delay.
    std::string target;
    std::string removes;
    int delay = 0;
    std::string message;
    /// How long a door stays open, or a volume rests after acting.
    int wait = 0;
    Use use = Use::Never;
    /// It waits to be fired: a lift that starts up, a runner that starts halted, a teleporter that is off.
    bool dormant = false;

    // Doors and runners.

    Track track{Vec3{0}};
    Blocked blocked = Blocked::Wait;
    /// A door opens while the player is in here; with `needsRider`, only if it stands on the door too.
    std::optional<Bounds> zone;
    bool needsRider = false;
    bool opensOnTouch = false;
    /// Firing it closes it if it is open, or halts it if it runs.
    bool toggles = false;
    bool swingsAway = false;
    /// A button fires at the end of its way, and a door at the start.
    bool firesWhenOpen = false;
    /// Doors that open together share a number above 0.
    int team = 0;

    // Volumes.

    /// What the player must enter.
    std::vector<Collider> volume;
    /// A volume rests until the player has left.
    bool restsWhileInside = false;
    /// A trigger passes on a firing only when this many have come.
    int count = 1;
    /// A trigger acts only on a player who looks this way.
    std::optional<Vec3> facing;
    /// Where a teleporter leads.
    std::optional<Placement> exit;
    /// The velocity that a push gives, or that the player has on leaving a teleporter.
    Vec3 velocity{0};
    /// Where a push makes the throw peak, wherever in it the player is. `velocity` is then that from its middle.
    std::optional<Vec3> peak;

    // Set by the EntityGraph.

    /// The most that any of its points moves in a tick.
    double longestStep = 0;
    /// Every entity that its keys name, whether that is a part or only a place.
    std::vector<Id> links;
    // Indices of the graph's parts.
    std::vector<int> targets;
    std::vector<int> removed;
    /// Includes this part itself.
    std::vector<int> teammates;
    /// Around everywhere that it can be, or sense a player.
    Bounds range;

    bool isMover() const { return kind == Kind::Door || kind == Kind::Runner; }
    bool hasBody() const { return isMover() || kind == Kind::Fixture; }
};

/// The velocity that makes a throw peak at the point; empty if that is not above.
inline std::optional<Vec3> throwTo(const Vec3& from, const Vec3& peak, double gravity)
{
    if (peak.y <= from.y || gravity <= 0) {
        return std::nullopt;
    }
    const double seconds = std::sqrt(2 * (peak.y - from.y) / gravity);
    return horizontal(peak - from) / seconds + worldUp * (gravity * seconds);
}

} // namespace brushwalk
