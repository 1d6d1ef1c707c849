#pragma once

#include "runtime/geometry/Vector.h"

#include <numbers>
#include <utility>

namespace brushwalk {

inline constexpr double degreesPerRadian = 180 / std::numbers::pi;

/// Sine and cosine from basic arithmetic alone: the same bits on every machine, and exact at quarter turns.
double sinDegrees(double degrees);
double cosDegrees(double degrees);
std::pair<double, double> sineAndCosine(double degrees);

/// The angle from +X to the point (x, y), as `std::atan2` but the same on every machine.
double atan2Degrees(double y, double x);

/// The yaw that looks along the direction.
inline double yawOf(const Vec3& direction)
{
    return atan2Degrees(-direction.x, -direction.z);
}

/// The same direction, above -180 and up to 180.
double wrapDegrees(double degrees);

/// Three unit vectors at right angles.
struct Orientation {
    Vec3 forward{0, 0, -1};
    Vec3 right{1, 0, 0};
    Vec3 up{worldUp};

    /// Yaw 0 looks along -Z, positive yaw turns left and positive pitch looks up.
    static Orientation fromAngles(double yaw, double pitch = 0);

    /// The direction that is so far to the right, up and behind.
    Vec3 toWorld(const Vec3& local) const { return right * local.x + up * local.y - forward * local.z; }
};

} // namespace brushwalk
