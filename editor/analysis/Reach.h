#pragma once

#include "runtime/sim/Simulation.h"

namespace brushwalk {

/// Whether and how the player gets from one point of the ground to another, in a straight line.
struct Reach {
    enum class Way : std::uint8_t { Walk, Step, Drop, Crouch, Jump, RunningJump, None, NoFooting, NoRoom, Flies };

    Way way = Way::None;
    /// The feet on each tick of the way; where there is none, of the attempt that came nearest.
    std::vector<Vec3> path;
};

/// Simulates the way with the map's own player, who starts at full speed, as after a run-up. `simulation` is restarted
/// many times.
Reach findReach(Simulation& simulation, const Vec3& from, const Vec3& to);

/// For people, with the player's limits: "needs a jump (step limit 41, jump 70)".
std::string describe(Reach::Way way, const Player& player);

} // namespace brushwalk
