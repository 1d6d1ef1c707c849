#pragma once

#include "runtime/sim/Simulation.h"
#include "runtime/sim/Walk.h"

namespace brushwalk {

/// Feeds a walk to a simulation and watches its expectations.
class Replay {
public:
    explicit Replay(Walk walk);

    bool finished() const { return m_stretch == m_walk.inputs.size(); }
    /// Steps the simulation by the next tick's input, and returns that input. Not for a finished replay.
    Input advance(Simulation& simulation);
    /// The expectations that do not hold for the ticks played so far.
    std::vector<Problem> failures() const;

private:
    void skipSpentStretches();

    Walk m_walk;
    std::size_t m_stretch = 0;
    std::int64_t m_ticksIntoStretch = 0;
    /// For each expectation, the first tick inside its box.
    std::vector<std::optional<std::int64_t>> m_firstInside;
};

} // namespace brushwalk
