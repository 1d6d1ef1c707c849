#pragma once

#include "runtime/sim/Simulation.h"

namespace brushwalk::test {

/// Seeded places where the player can stand on top of a brush: under a roof, unless the level has few such.
std::vector<Vec3> standingPlaces(const Map& map, const CollisionWorld& world);

/// One from free space a little above each place, in any direction and of any length up to `longest`, with the
/// player's filter. A ray starts at the eye.
std::vector<Sweep> sweepsFrom(std::span<const Vec3> places, const Body& body, bool rays, double longest);

/// A few seconds of a restless player.
struct Stroll {
    static constexpr int ticksPerInput = 20;

    Vec3 start{0};
    std::array<Input, 30> inputs;
};

std::vector<Stroll> strollsFrom(std::span<const Vec3> places);

inline std::size_t ticksIn(std::span<const Stroll> strolls)
{
    return strolls.size() * Stroll().inputs.size() * Stroll::ticksPerInput;
}

/// Where it ends.
Vec3 play(Simulation& simulation, const Stroll& stroll);

} // namespace brushwalk::test
