#pragma once

#include "runtime/collision/Collider.h"
#include "runtime/map/Logic.h"
#include "runtime/parts/Event.h"
#include "runtime/parts/Inventory.h"
#include "runtime/parts/Track.h"

#include <algorithm>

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

/// The player has no health of its own, and dies of this much damage in one go.
inline constexpr double fullHealth = 100;

/// What a part does to others on one of its signals: its `target` and `killtarget` together, or one connection.
struct Output {
    struct Effect {
        Action action = Action::Fire;
        /// An index of the graph's parts.
        int part = 0;

        bool operator==(const Effect&) const = default;
    };

    Connection connection;
    /// Ticks.
    int delay = 0;
    std::vector<Effect> effects;
    /// The lights that it switches. They are no parts, and no state of the simulation knows of them.
    std::vector<Id> lights;
    /// For one of our own entities, whose firing goes nowhere: why.
    std::optional<Reaction> miss;

    bool operator==(const Output&) const = default;
};

inline bool switchesLights(Action action)
{
    return action == Action::Fire || action == Action::Enable || action == Action::Disable || action == Action::Remove;
}

/// One of the things that a part needs, with the repeats of its name counted.
struct Condition {
    ItemName name;
    int count = 1;
    bool absent = false;
    /// The flags of that name, as indices of the graph's parts. Any one of them that is on will do.
    std::vector<int> flags;

    bool operator==(const Condition&) const = default;
};

/// What one entity does in play, whichever class it is of. Times are in ticks.
struct Part {
    enum class Kind : std::uint8_t {
        /// Goes along its track when activated, waits, and comes back: a door, a button or a lift.
        Door,
        /// Keeps going along its track.
        Runner,
        /// Stands still, unless it is removed, hidden or broken.
        Fixture,
        Trigger,
        Teleporter,
        Push,
        Kill,
        Goal,
        Item,
        Flag,
        Checkpoint,
        /// It stands where it is, blocks nothing, and is defeated with the use key.
        Monster,
    };
    enum class Use : std::uint8_t { Never, WithinReach, FromAfar };
    enum class Blocked : std::uint8_t { Reverse, Wait, Crush };
    /// What a firing does: to a fixture, waking and toggling mean showing and hiding; to any other, enabling and
    /// disabling.
    enum class WhenFired : std::uint8_t { Acts, Wakes, WakesAndActs, Toggles };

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
    /// It waits to be fired: a lift that starts up, a runner that starts halted, a volume that acts only for a
    /// moment after that.
    bool dormant = false;
    /// The use key activates it only because nothing that is simulated would.
    bool useStandsIn = false;
    /// It starts enabled; for a flag, on.
    bool startsOn = true;
    std::vector<Condition> needs;
    bool spends = false;
    std::string lockedMessage;
    /// Its needs keep firings out as well as the player.
    bool locksAll = false;
    WhenFired whenFired = WhenFired::Acts;
    /// The connections that its class and keys amount to. They follow its own.
    std::vector<Connection> implied;
    bool firesAtStart = false;
    bool ignoresFirings = false;
    /// What it does to its `target`.
    Action toTargets = Action::Fire;
    /// Its `Enable` and `Set` turn off what is on already.
    bool togglesTargets = false;
    /// What its firings say to a part that heeds them: on for `Enable`, off for `Disable`, and toggle for `Fire`.
    Action sentState = Action::Fire;
    /// What a firing that says on does to it, and one that says off. Without these, any firing is as any other.
    std::optional<std::pair<Action, Action>> byState;
    /// The path corner to which its firings call an elevator.
    Id callsTo = noId;
    /// It does something in its game that is simulated only roughly, or that the survey cannot follow.
    bool isApproximate = false;
    /// It is approximate if it can be fired more often than this.
    std::optional<int> exactFirings;

    // Fixtures.

    bool startsHidden = false;
    /// When it is activated it fires its target, and is gone.
    bool breaks = false;

    // Doors and runners.

    Track track{Vec3{0}};
    Blocked blocked = Blocked::Wait;
    /// Ticks. A mover that waits kills a player who holds it up for so long, and never for 0. A kill volume takes so
    /// long.
    int killsAfter = 0;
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
    /// A stretch of an elevator's track, which ends at a stop.
    struct Ride {
        /// The time at which it starts.
        double time = 0;
        /// The path corner that it leads to.
        Id to = noId;

        bool operator==(const Ride&) const = default;
    };
    /// One from each floor to each floor. An elevator moves only along these.
    std::vector<Ride> rides;

    // Volumes.

    /// What the player must enter.
    std::vector<Collider> volume;
    /// A volume rests until the player has left.
    bool restsWhileInside = false;
    /// A trigger passes on a firing only when this many have come.
    int count = 1;
    /// A trigger acts only on a player who looks this way.
    std::optional<Vec3> facing;
    /// Where a teleporter leads, or a checkpoint respawns the player.
    std::optional<Placement> exit;
    /// The velocity that a push gives, or that the player has on leaving a teleporter.
    Vec3 velocity{0};
    /// Where a push makes the throw peak, wherever in it the player is. `velocity` is then that from its middle.
    std::optional<Vec3> peak;
    /// A push moves the player along at its velocity, on top of the player's own. Its upward part accelerates.
    bool carries = false;
    /// It carries the player no faster than the player walks.
    bool isSpeedCapped = false;
    /// A trigger sets the share of the usual gravity that the player falls by.
    std::optional<double> gravityScale;
    /// A teleporter, a push, a kill volume or a goal acts on the player when it is fired.
    bool actsFromAfar = false;
    /// A flag that is on while each of its `inputs` has fired it an odd number of times.
    bool isMaster = false;
    /// A master's first input is a global state, which `Set` and `Clear` change. This is how that starts.
    std::optional<bool> globalState;
    /// A trigger that fires after each `wait` while it is on. This is the time to the first, if it starts on.
    std::optional<int> timerStart;

    /// A relay: firings that arrive in one tick are all passed on, where a trigger's count as one.
    bool passesEach = false;
    /// A goal that finishes the level.
    bool isExit = false;
    /// What an item, or the one that a monster drops, is held as. One that `isUnique` is left lying while the player
    /// holds another.
    ItemName item;
    bool isUnique = false;
    /// It has no body, but is rendered in play.
    bool isShown = false;

    // Set by the EntityGraph.

    /// The most that any of its points moves in a tick.
    double longestStep = 0;
    /// The first is for `target` and `removes`, and then comes one for each connection.
    std::vector<Output> outputs;
    /// An entity that does nothing here, but may in its game, has it as its target.
    bool isScripted = false;
    std::vector<Id> inputs;
    /// It is in a ring of relays, or is fired from one.
    bool followsRing = false;
    /// A connection closes it.
    bool isClosable = false;
    /// Indices of the graph's parts, this one included.
    std::vector<int> teammates;
    /// Around everywhere that it can be, or sense a player.
    Bounds range;

    bool isMover() const { return kind == Kind::Door || kind == Kind::Runner; }
    bool hasBody() const { return isMover() || kind == Kind::Fixture; }
    bool givesItem() const { return !item.text().empty(); }
    /// Whether the player can activate it other than through another part.
    bool answersPlayer() const { return zone || opensOnTouch || use != Use::Never || !volume.empty(); }
    /// Needs keep the player out. They keep firings out only where there is no other way to activate the part.
    bool locksFirings() const { return !needs.empty() && (locksAll || kind == Kind::Runner || !answersPlayer()); }
    /// A runner that needs no firing, and runs for as long as its needs hold.
    bool followsNeeds() const { return kind == Kind::Runner && !dormant && !spends && !needs.empty(); }
    bool hasEffects(Signal signal) const
    {
        return std::ranges::any_of(
            outputs, [&](const Output& each) { return each.connection.on == signal && !each.effects.empty(); });
    }
    bool hasEffects() const
    {
        return std::ranges::any_of(outputs, [](const Output& each) { return !each.effects.empty(); });
    }
    /// An index of its outputs.
    int outputOf(const Track::Mark& mark) const
    {
        return static_cast<int>(outputs.size() - implied.size()) + mark.connection;
    }
    /// Whether the action means anything to it.
    bool takes(Action action) const;
    /// Whether it ever gives the signal.
    bool gives(Signal signal) const;

    bool operator==(const Part&) const = default;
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
