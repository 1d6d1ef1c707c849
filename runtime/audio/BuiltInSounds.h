#pragma once

#include "runtime/assets/Sound.h"

namespace brushwalk {

enum class BuiltInSound : std::uint8_t {
    // The choices of a sound entity, in their order. All but the chime loop without a seam.
    Hum,
    Wind,
    Water,
    Fire,
    Chime,
    // These two loop too.
    Door,
    Lift,

    Step,
    Landing,
    Splash,
    Thud,
    Click,
    Pickup,
    Checkpoint,
    Locked,
    Goal,
    Death,
    Teleport,
};

/// Mono, and the same every time.
Sound synthesize(BuiltInSound sound);

} // namespace brushwalk
