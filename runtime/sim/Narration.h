#pragma once

#include "runtime/sim/Simulation.h"

// What happens in play, in words.

namespace brushwalk {

/// The class with the name or, without one, the id: `door "vault"`.
std::string labelOf(const Entity& entity);

/// "the gold key", "coin × 3" or `"power" to be on`.
std::string describe(const Condition& need);
/// "needs …", with all of the part's needs that do not hold, and where each missing item lies. Empty when all hold.
std::string whatItLacks(const Simulation& simulation, const Part& part);

/// A sentence for the player, about an event of the simulation's latest tick.
std::string describe(const Event& event, const Simulation& simulation);

} // namespace brushwalk
