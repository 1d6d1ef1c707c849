#pragma once

#include "runtime/sim/Body.h"
#include "runtime/sim/State.h"

namespace brushwalk {

/// How far the first-person and follow cameras keep from walls. The view's near plane must lie within this.
inline constexpr double cameraClearance = 4;

/// The furthest near plane whose corners stay within the clearance. `aspect` is the view's width over its height.
double nearPlaneFor(double fieldOfView, double aspect);

/// Where the state's camera is: at the eye, behind the body and never beyond a wall from the eye, or above the body.
/// With `trailing`, a follow camera lags behind from where the state has it.
Vec3 cameraPosition(const Body& body, const State& state, bool trailing = false);

/// What to draw at a moment between two ticks.
struct Frame {
    Vec3 position{0};
    Orientation body;
    Vec3 camera{0};
    Orientation view;
    /// The top camera draws nothing nearer than this, so that it sees under a ceiling.
    double cutAway = 0;
};

/// `back` is the interpolation fraction from `state` back to `previous`.
Frame frameBetween(const Body& body, const State& previous, const State& state, double back);

} // namespace brushwalk
