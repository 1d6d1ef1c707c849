#pragma once

#include "runtime/collision/Query.h"

#include <vector>

namespace brushwalk::surveying {

/// An action of a second or so, which the Bot turns into inputs. It ends at rest, and from the same state it always
/// gives the same inputs, so a path needs to store only its list of moves.
struct Move {
    enum class Kind : std::uint8_t {
        /// Stand still. With `part` and no `until`, the aim is to hold that up or be crushed by it.
        Wait,
        /// To the target, and stop on it. With `hops` it jumps at the first edge.
        Go,
        /// At full speed towards the target, also while thrown, until it lands.
        Run,
        /// As `Run`, with a jump at the first edge or wall.
        Jump,
        /// Stand on `part` while it moves by a wide cell.
        Ride,
        /// Run towards the target on `part`, and jump as that is about to end its rise, to take its speed along.
        Fling,
        /// From `part` over the stepping stones of the chain with the index `hops`, without a stop, to the target.
        Traverse,
        /// Fly at full speed until `takeOff` before the target. It alone does not end at rest, so another must follow.
        Pass,
        /// Look at the target, and press the use key if that activates `part`.
        Use,
        /// Jump on the spot, looking at the target.
        Hop,
        /// Down a ladder by a cell.
        Descend,
        /// Hold the direction of the target, through bounces and teleporters, until it has landed.
        Steer,
        /// As `Go`, into a teleporter. In the fall from its exit it steers `veer` eighths of a turn from north.
        Glide,
        /// Crouch, and press towards the target on a ladder, a lift or the way down, to get into a gap as it goes by.
        /// With `hops` it jumps as well.
        Slip,
        /// After a death or a fall out of the world, wait to be put back.
        Respawn,
        /// Start anew, and play `delay` ticks of the route whose index is `part`.
        Route,
        /// A jump from the very rim at the target, with the speed of a trick put in by hand. No walk can hold it.
        Trick,
        /// The body is put at the target by hand, crouched, and steps along `swerve`. No walk can hold it. With `part`,
        /// that is done as soon as it is just below. If it never is, it must be running or, for one that does not go
        /// round for ever, under way with `hurry` and as at the start without.
        Place,
    };

    /// What `part` must have done before the move ends.
    enum class Until : std::uint8_t { Nothing, Opened, Closed };

    Kind kind = Kind::Wait;
    Vec3 target{0};
    bool crouch = false;
    bool hurry = false;
    /// It first steps back by up to this many eighths of `SurveyWorld::runUp`.
    std::uint8_t runUp = 0;
    Until until = Until::Nothing;
    /// While thrown, it steers this many quarter turns to the left of its heading.
    std::uint8_t veer = 0;
    /// It jumps again this many times, on the very tick that it lands, and so keeps the speed of a push.
    std::uint8_t hops = 0;
    /// Ticks to stand still first.
    int delay = 0;
    Id part = noId;
    /// While in the air it faces this part, and presses the use key as soon as that would activate it.
    Id presses = noId;
    /// A jump takes off this far before the target at the latest, and its run-up begins further back still.
    float takeOff = 0;
    /// It sets off for a point this far from the target along X and Z, and turns to the target in the air. That
    /// point may be in a teleporter or a push.
    glm::vec2 swerve{0};

    bool isPlain() const
    {
        return kind == Kind::Go && !crouch && hops == 0 && delay == 0 && until == Until::Nothing && presses == noId &&
               swerve == glm::vec2{0};
    }
};

/// What came of a move.
struct Outcome {
    enum class End : std::uint8_t {
        Short,
        Arrived,
        Died,
        LeftWorld,
        /// The body never came to rest, touched what it was to shun, or missed its deadline.
        Lost,
    };

    struct Touch {
        int landmark = 0;
        Vec3 position{0};
    };

    End end = End::Short;
    bool jumped = false;
    bool wasAirborne = false;
    bool thrown = false;
    bool teleported = false;
    /// Its last landing was faster than the player can run.
    bool landedFast = false;
    /// The last thing that stood in its way.
    std::optional<Trace> wall;
    std::vector<Touch> touches;
    /// The push or the teleporter that it met last.
    Id thrower = noId;

    bool survives() const { return end <= End::Arrived; }
};

/// All that some moves came into contact with.
struct Trail {
    /// Around the body, for a few cells at a time.
    std::vector<Bounds> boxes;
    /// From the eye to what the use key was aimed at.
    std::vector<std::pair<Vec3, Vec3>> sightLines;
    /// The latches that the logic looked at, with repeats.
    std::vector<int> reads;
    /// The parts that the player activated, where that can lead to something.
    std::vector<Id> worked;
    /// The parts that were locked, or in the way of the body or of its aim.
    std::vector<Id> stoppedBy;
    /// The movers that the body held up.
    std::vector<Id> stalled;
    /// Where it was in the air, in a level with parts.
    std::vector<Vec3> flight;
    bool hasLogic = false;
    /// The use key activated something that is `Latches::isCheat`.
    bool cheats = false;
};

} // namespace brushwalk::surveying
