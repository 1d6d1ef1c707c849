#pragma once

#include "runtime/geometry/Bounds.h"
#include "runtime/sim/Input.h"

#include <random>

namespace brushwalk::test {

/// The same numbers everywhere, which the standard's distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_engine(seed) {}

    double between(double low, double high)
    {
        return low + (high - low) * static_cast<double>(m_engine() >> 11) * 0x1p-53;
    }
    int below(std::size_t count) { return static_cast<int>(m_engine() % count); }
    bool chance(double share) { return between(0, 1) < share; }
    Vec3 within(const Bounds& box)
    {
        return Vec3{between(box.min.x, box.max.x), between(box.min.y, box.max.y), between(box.min.z, box.max.z)};
    }
    Vec3 offset(double reach) { return within(Bounds::around(Vec3{0}, reach)); }

    /// What a restless player holds for a moment.
    Input input()
    {
        return {.forward = chance(0.8) ? 1 : between(-1, 1),
                .strafe = chance(0.5) ? 0 : between(-1, 1),
                .yaw = chance(0.5) ? 0 : between(-6, 6),
                .run = chance(0.4),
                .jump = chance(0.25)};
    }

    /// The same, with every other button and axis too.
    Input anyInput()
    {
        Input held = input();
        held.pitch = chance(0.7) ? 0 : between(-3, 3);
        held.roll = chance(0.7) ? 0 : between(-3, 3);
        held.crouch = chance(0.1);
        held.use = chance(0.3);
        held.swapCamera = chance(0.05);
        return held;
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace brushwalk::test
