#pragma once

#include "runtime/map/Id.h"
#include "runtime/map/Logic.h"

namespace brushwalk {

/// Something that happened in a tick, other than an impact.
struct Event {
    enum class Kind : std::uint8_t {
        Goal,
        Message,
        Teleport,
        Reset,
        FellOut,
        Deadly,
        Killed,
        Crushed,
        Item,
        Checkpoint,
        Locked,
        // The cues.
        MoverStart,
        MoverStop,
        Footstep,
        Landing,
        Splash,
    };

    Kind kind = Kind::Goal;
    /// What caused it, if an entity did.
    Id entity = noId;
    /// For a death: the checkpoint at which the player respawned, if at one.
    Id checkpoint = noId;

    /// The player was put somewhere else.
    bool movesPlayer() const;
    bool isDeath() const;
    bool operator==(const Event&) const = default;
};

std::string_view nameOf(Event::Kind kind);

/// What came of an action on a part, or of the player's meeting with it.
enum class Reaction : std::uint8_t {
    Acted,
    /// A counter took the firing, and is not full yet.
    Counted,
    /// It was in that state already.
    Unchanged,
    /// It has acted, and its wait is not over.
    Resting,
    /// It acts only once, and has.
    Spent,
    Locked,
    Disabled,
    Removed,
    /// A teleporter that works only when it has just been fired.
    Dormant,
    /// The action means nothing to this kind of part.
    Unsuited,
    /// Not sent: the connection acts only once, and has.
    ConnectionSpent,
    /// Not sent: too many of the connection's firings are on their way already.
    Overloaded,
    /// Not sent: nothing has the name. The step's target is its source.
    Misaddressed,
    /// Not sent: what has the name takes no actions. The step's target is its source.
    Unheard,
};

/// One step of the logic, for those who watch it run.
struct LogicStep {
    /// `noId` for the player.
    Id source = noId;
    Id target = noId;
    Signal on = Signal::Activate;
    Action action = Action::Fire;
    Reaction reaction = Reaction::Acted;
    /// For `Counted`, the firings so far; for `Locked`, the index of the first need that did not hold; for
    /// `Misaddressed` and `Unheard`, that of the output.
    int detail = 0;

    bool operator==(const LogicStep&) const = default;
};

/// One of a part's outputs has been sent to lights.
struct LightSignal {
    Id source = noId;
    int output = 0;
};

/// All that a tick tells of itself, each list in the order of happening. No later tick depends on it.
struct TickRecord {
    std::vector<Event> events;
    /// Events that only call for a sound.
    std::vector<Event> cues;
    std::vector<LogicStep> logic;
    std::vector<LightSignal> lights;

    void clear()
    {
        events.clear();
        cues.clear();
        logic.clear();
        lights.clear();
    }
};

} // namespace brushwalk
