#pragma once

#include "runtime/map/Ticks.h"

namespace brushwalk {

/// What the player does during one tick.
struct Input {
    /// From -1 to 1; right is positive. A diagonal is no faster.
    double forward = 0;
    double strafe = 0;

    /// Degrees turned in this tick.
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    // Held buttons.
    bool run = false;
    bool jump = false;
    bool crouch = false;
    bool use = false;
    bool reset = false;
    bool swapCamera = false;
    bool topCamera = false;
    bool noClip = false;

    bool operator==(const Input&) const = default;
};

} // namespace brushwalk
