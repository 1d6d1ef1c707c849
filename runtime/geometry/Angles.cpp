#include "runtime/geometry/Angles.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace brushwalk {
namespace {

/// The sine and the cosine. Their Taylor series run side by side, and have full precision within 45 degrees.
std::pair<double, double> seriesFor(double degrees)
{
    const double wrapped = wrapDegrees(degrees);
    const double quarters = std::round(wrapped / 90);
    const double radians = (wrapped - quarters * 90) / degreesPerRadian;
    double sineOverX = 1;
    double cosine = 1;
    for (int power = 16; power > 1; power -= 2) {
        sineOverX = 1 - sineOverX * radians * radians / ((power + 1) * power);
        cosine = 1 - cosine * radians * radians / (power * (power - 1));
    }
    const double sine = radians * sineOverX;
    const std::array byQuadrant{sine + 0.0, cosine, -sine + 0.0, -cosine};
    const auto quadrant = static_cast<unsigned>(static_cast<int>(quarters));
    return {byQuadrant[quadrant % 4], byQuadrant[(quadrant + 1) % 4]};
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

std::pair<double, double> sineAndCosine(double degrees)
{
    if (degrees == 0) {
        return {0, 1};
    }
    // Cached: a tick asks for one yaw several times, and a survey for the same turns of a mover again and again.
    thread_local std::array<std::pair<double, std::pair<double, double>>, 1024> known{};
    auto& [angle, values] = known[std::bit_cast<std::uint64_t>(degrees) * 0x9E3779B97F4A7C15U >> 54];
    if (std::exchange(angle, degrees) != degrees) {
        values = seriesFor(degrees);
    }
    return values;
}

double sinDegrees(double degrees)
{
    return sineAndCosine(degrees).first;
}

double cosDegrees(double degrees)
{
    return sineAndCosine(degrees).second;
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
    const auto [yawSine, yawCosine] = sineAndCosine(yaw);
    const auto [pitchSine, pitchCosine] = sineAndCosine(pitch);
    return {.forward = {-yawSine * pitchCosine, pitchSine, -yawCosine * pitchCosine},
            .right = {yawCosine, 0, -yawSine},
            .up = {yawSine * pitchSine, pitchCosine, yawCosine * pitchSine}};
}

} // namespace brushwalk
