#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// How far the use key reaches where it stands in for a weapon.
inline constexpr double longestShot = 4096;

/// What the use key would activate: the part that the player looks at, within reach or, if it is made to be shot, at
/// any distance; failing that, the nearest one in sight within reach, and then the nearest monster in view. Null when
/// there is none.
const Part* usablePart(const EntityGraph& entityGraph, const Body& body, const State& state);

/// Lists that a caller keeps, so that asking again allocates nothing.
struct UseScratch {
    std::vector<PosedEntity> poses;
    std::vector<const Part*> near;
};

const Part* usablePart(const EntityGraph& entityGraph, const Body& body, const State& state, UseScratch& scratch);

} // namespace brushwalk
