#pragma once

#include "runtime/geometry/Vector.h"
#include "runtime/play/Bindings.h"

#include <bitset>

namespace brushwalk {

/// What all gamepads together are doing.
struct PadState {
    /// Right and up are positive, and at most 1 long.
    Vec2 leftStick{0};
    Vec2 rightStick{0};
    /// As `padButtonNames` numbers them.
    std::bitset<padButtonNames.size()> buttons;
};

/// Pads may be plugged in and out at any time. A stick within `deadZone` of its middle counts as at rest.
PadState readGamepads(double deadZone);

} // namespace brushwalk
