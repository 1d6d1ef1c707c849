#include "runtime/geometry/Angles.h"

#include <cmath>

namespace brushwalk {
namespace {

/// The Taylor series of the cosine (`firstPower` 0) or of the sine over x (1), to full precision within 45 degrees.
double series(double radians, int firstPower)
{
    double sum = 1;
    for (int power = 16 + firstPower; power > 1 && radians != 0; power -= 2) {
        sum = 1 - sum * radians * radians / (power * (power - 1));
    }
    return sum;
}

double shiftedSine(double degrees, int quarterTurns)
{
    const double wrapped = wrapDegrees(degrees);
    const double quarters = std::round(wrapped / 90);
    const double radians = (wrapped - quarters * 90) / degreesPerRadian;
    const int quadrant = (static_cast<int>(quarters) + quarterTurns + 4) % 4;
    const double value = quadrant % 2 == 0 ? radians * series(radians, 1) : series(radians, 0);
    return (quadrant < 2 ? value : -value) + 0.0;
}

/// For a tangent from 0 to 1.
double arcTangent(double tangent)
{
    // Two halvings of the angle make the series short.
    for (int halving = 0; halving < 2; ++halving) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power - sum * tangent * tangent;
    }
    return 4 * tangent * sum * degreesPerRadian;
}

} // namespace

double atan2Degrees(double y, double x)
{
    const double across = std::abs(x);
    const double rise = std::abs(y);
    if (rise == 0) {
        return x < 0 ? 180 : 0;
    }
    const double acute = rise <= across ? arcTangent(rise / across) : 90 - arcTangent(across / rise);
    return std::copysign(x < 0 ? 180 - acute : acute, y);
}

double sinDegrees(double degrees)
{
    return shiftedSine(degrees, 0);
}

double cosDegrees(double degrees)
{
    return shiftedSine(degrees, 1);
}

double wrapDegrees(double degrees)
{
    if (degrees > -180 && degrees <= 180) {
        return degrees;
    }
    const double rest = std::remainder(degrees, 360.0);
    return rest == -180 ? 180 : rest;
}

Orientation Orientation::fromAngles(double yaw, double pitch)
{
    const double yawSine = sinDegrees(yaw);
    const double yawCosine = cosDegrees(yaw);
    const double pitchSine = sinDegrees(pitch);
    const double pitchCosine = cosDegrees(pitch);
    return {.forward = {-yawSine * pitchCosine, pitchSine, -yawCosine * pitchCosine},
            .right = {yawCosine, 0, -yawSine},
            .up = {yawSine * pitchSine, pitchCosine, yawCosine * pitchSine}};
}

} // namespace brushwalk
