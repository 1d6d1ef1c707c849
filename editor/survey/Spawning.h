#pragma once

#include "editor/survey/Arrival.h"

namespace brushwalk::surveying {

/// What comes of beginning at a spawn, and doing nothing.
struct Spawning {
    /// The end of a sentence about what is wrong with the spawn; empty for nothing.
    std::string fault;
    /// Empty if play cannot go on from there.
    std::optional<Arrival> arrival;
    std::vector<Outcome::Touch> touches;
    /// Other ways to begin at the start: before the timers that it sets going have run out, and by steering on the way
    /// down from high above the floor.
    std::vector<Arrival> others;
};

Spawning spawnAt(const Entity& spawn, Bot& bot, const Graph& graph, const LatchExamples& examples);

} // namespace brushwalk::surveying
