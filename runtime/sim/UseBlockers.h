#pragma once

#include "runtime/collision/Query.h"

namespace brushwalk {

/// What the use key does not get through, which is not an actor.
inline constexpr Filter useBlockers{.contents = contents::solid | contents::window,
                                    .collide = collide::meshes | collide::models};

} // namespace brushwalk
