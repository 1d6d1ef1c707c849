#pragma once

#include "runtime/sim/Simulation.h"

namespace brushwalk {

enum class Cause : std::uint8_t {
    // Stopped or turned aside.
    StepTooHigh,
    StepInAir,
    Wall,
    SteepSlope,
    LowCeiling,
    HeadBump,
    NarrowGap,
    Corner,
    Invisible,
    Door,
    Actor,
    // Went on.
    Step,
    Ramp,
    Landing,
    Pushed,
    Wedged,
    // Passed through.
    ContentsMask,
    CollideFlags,
    UserFlags,
    Volume,
    NoClip,
};

/// As files spell it: "stepTooHigh".
std::string_view nameOf(Cause cause);

struct Explanation {
    Cause cause = Cause::Wall;
    /// In a designer's words: "step is 44 high; the limit is 41".
    std::string text;
};

/// Why a closed door or a ready volume ignores the player, as the end of a sentence; empty if it does not.
std::string whyLocked(const Simulation& simulation, const Part& part);

/// For one of the impacts of the simulation's latest tick.
Explanation explain(const Simulation& simulation, const Impact& impact);

/// Why the filter leaves out a brush or an actor. `whose` names the filter's owner: "the player's".
Explanation explainIgnoring(const Map& map, const Candidate& ignored, const Filter& filter, const std::string& whose);

} // namespace brushwalk
