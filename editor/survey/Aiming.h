#pragma once

#include "editor/survey/Graph.h"

// From where, and how, the use key gets to a part.
namespace brushwalk::surveying {

/// Whether the use key does more to it than walking up to it would.
bool isSwitch(const SurveyWorld& level, const Part& part, const Activity& activity);
/// Whether it is a switch at hand that its game lets the player use without touching it.
bool isUsableInAir(const SurveyWorld& level, const Part& part, const Activity& activity);
/// Whether using it is all that there is to do with it: it is a button, or neither in the way nor underfoot.
bool isOnlyUsed(const SurveyWorld& level, const Part& part);

/// A point of the part that is in reach and in sight of the state's body, were that at the position. Movers hide
/// nothing.
std::optional<Vec3> aimAt(const SurveyWorld& level, const State& state, const Vec3& position, const Part& part);

/// A way to use a part without leaving a spot.
struct Shot {
    Move move;
    /// Where the eye is when the key is pressed.
    Vec3 eye{0};
};

/// Standing or in a jump. With `isKeen` also crouching, and at the part's rim, which may show through a slit.
std::optional<Shot> shotFrom(const SurveyWorld& level, const Node& node, const Part& part, bool isKeen);

/// A spot within a cell of a standing node that has a shot; empty if the node itself has one.
std::optional<Vec3> vantageBeside(const SurveyWorld& level, const Node& node, const Part& part);

/// The mover, other than the part, that is now between the eye and the aim; `noId` if none is.
Id screenOf(const Simulation& simulation, const Vec3& eye, const Vec3& aim, const Part& part);

} // namespace brushwalk::surveying
