#include "runtime/geometry/Angles.h"

#include <cmath>

namespace brushwalk {
namespace {

/// The Taylor series of the cosine (`firstPower` 0) or of the sine over x (1), to full precision within 45 degrees.
double series(double radians, int firstPower)
{
    double sum = 1;
    for (int power = 16 + firstPower; power > 1; power -= 2) {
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

} // namespace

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
