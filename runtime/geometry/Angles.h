#pragma once

#include "runtime/geometry/Vector.h"

#include <numbers>

namespace brushwalk {

inline constexpr double degreesPerRadian = 180 / std::numbers::pi;

/// Sine and cosine from basic arithmetic alone: the same bits on every machine, and exact at quarter turns.
double sinDegrees(double degrees);
double cosDegrees(double degrees);

/// The same direction, above -180 and up to 180.
double wrapDegrees(double degrees);

/// Three unit vectors at right angles.
struct Orientation {
    Vec3 forward{0, 0, -1};
    Vec3 right{1, 0, 0};
    Vec3 up{worldUp};

    /// Yaw 0 looks along -Z, positive yaw turns left and positive pitch looks up.
    static Orientation fromAngles(double yaw, double pitch = 0);
};

} // namespace brushwalk
