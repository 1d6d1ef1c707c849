#pragma once

#include "runtime/sim/Start.h"
#include "runtime/sim/Walk.h"
#include "tests/support/Random.h"

namespace brushwalk::test {

/// Seeded play with a mouse that never rests, so that no two ticks have the same input.
inline Walk restlessWalk(const Map& map, int minutes)
{
    Random random(5);
    Walk walk{.start = findSpawn(map).value()};
    Input held;
    for (int tick = 0; tick < minutes * 60 * ticksPerSecond; ++tick) {
        held = random.chance(1.0 / 30) ? random.anyInput() : held;
        Input input = held;
        input.yaw += random.between(-1, 1);
        walk.append(input);
    }
    return walk;
}

} // namespace brushwalk::test
