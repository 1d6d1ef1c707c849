#pragma once

#include "runtime/sim/Simulation.h"

#include <deque>

namespace brushwalk {

/// What the connections of a play have done to its lights. That is kept outside the simulation's state, so lights
/// change no hash, and the survey has nothing to tell apart.
class LightLog {
public:
    /// Call it after each new tick.
    void add(const Simulation& simulation);
    /// For what was sent after the tick, from this index of its signals on.
    void addSignals(const Simulation& simulation, std::size_t first);
    void truncate(std::int64_t lastTick);

    /// By rising id: the lights that are on or off at that tick, unlike at the start. It is quickest for rising ticks.
    const std::vector<Id>& switchedAt(std::int64_t tick) const;

private:
    struct Light {
        Id id = noId;
        bool startsOn = true;
    };
    struct Entry {
        std::int64_t tick = 0;
        /// With no source, the level has been restarted.
        std::pair<Id, int> output{noId, 0};
        int delay = 0;
        bool once = false;
        Action action = Action::Fire;
        std::vector<Light> lights;
    };
    /// Where the entries so far have led.
    struct Outcome {
        std::int64_t tick = 0;
        std::size_t entryCount = 0;
        std::vector<Id> switched;
        std::set<Id> removed;
        std::set<std::pair<Id, int>> spent;
        /// The indices of entries, by the tick at which they arrive.
        std::multimap<std::int64_t, std::size_t> pending;
    };

    void deliverUpTo(std::int64_t tick) const;

    std::deque<Entry> m_entries;
    mutable Outcome m_outcome;
};

} // namespace brushwalk
