#pragma once

#include "runtime/sim/Input.h"

#include <algorithm>

namespace brushwalk {

/// Turns the time between frames into whole ticks.
class TickClock {
public:
    /// After a stall, time beyond this many ticks is dropped, or the game might never catch up.
    static constexpr int mostTicksAtOnce = 15;

    int ticksDueAfter(double seconds)
    {
        m_ticksOwed = std::min<double>(m_ticksOwed + seconds * ticksPerSecond, mostTicksAtOnce);
        const auto due = static_cast<int>(m_ticksOwed);
        m_ticksOwed -= due;
        return due;
    }

    /// How far the present is from the latest tick to the next, from 0 to 1.
    double fraction() const { return m_ticksOwed; }

private:
    double m_ticksOwed = 0;
};

} // namespace brushwalk
