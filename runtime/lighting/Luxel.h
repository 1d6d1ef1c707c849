#pragma once

#include "runtime/geometry/Vector.h"
#include "runtime/map/Color.h"

#include <array>
#include <cmath>

namespace brushwalk {

/// Red, green and blue. At 1 a material is as bright as its image.
using Light = glm::vec3;

/// What a face that glows is shown in.
inline constexpr Light fullLight{1.25F};

inline float strongestOf(const Light& light)
{
    return std::max(light.x, std::max(light.y, light.z));
}

/// As a lightmap holds it: at half its strength, so that a light can brighten an image. Above 1 it levels off, and
/// keeps its hue.
inline Color luxelOf(const Light& light)
{
    const float strongest = strongestOf(light);
    const float scale = strongest > 1 ? (2 - std::exp((1 - strongest) * 0.7F)) / strongest : 1;
    const glm::u8vec3 bytes = glm::max(light, 0.0F) * (scale * 127.5F) + 0.5F;
    return {bytes.x, bytes.y, bytes.z};
}

inline Light lightIn(Color luxel)
{
    const Light held = Light{luxel.red, luxel.green, luxel.blue} / 127.5F;
    const float strongest = strongestOf(held);
    return strongest > 1 ? held * ((1 - std::log(std::max(2 - strongest, 0.002F)) / 0.7F) / strongest) : held;
}

/// The light that falls on the six sides of a small cube, in the order -X, +X, -Y, +Y, -Z, +Z.
struct AmbientCube {
    std::array<Light, 6> sides{};

    static Vec3 normalOf(int side) { return axisVector(side / 2) * (side % 2 == 0 ? -1.0 : 1.0); }

    Light along(const Vec3& normal) const
    {
        Light sum{0};
        for (int axis = 0; axis < 3; ++axis) {
            sum += sides[2 * axis + (normal[axis] > 0 ? 1 : 0)] * static_cast<float>(normal[axis] * normal[axis]);
        }
        return sum;
    }

    void add(const AmbientCube& other, float weight)
    {
        for (int side = 0; side < 6; ++side) {
            sides[side] += other.sides[side] * weight;
        }
    }

    bool operator==(const AmbientCube&) const = default;
};

} // namespace brushwalk
