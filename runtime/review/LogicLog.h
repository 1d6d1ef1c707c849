#pragma once

#include "runtime/sim/Simulation.h"

#include <deque>

namespace brushwalk {

/// A step of the logic in words, for as many ticks as it kept repeating.
struct LogicEntry {
    std::int64_t tick = 0;
    std::int64_t lastTick = 0;
    LogicStep step;
    /// Who acted: "player", "tester" or an entity.
    std::string source;
    /// `fire door "gate"`.
    std::string what;
    /// What came of it, or why nothing did.
    std::string result;

    bool isRefusal() const { return step.reaction != Reaction::Acted && step.reaction != Reaction::Counted; }
    /// "12", or "12-40".
    std::string ticks() const;
};

/// What fired what in a walk. It is put into words as it happens, so a later edit of the map leaves it true.
class LogicLog {
public:
    /// By rising first tick.
    const std::deque<LogicEntry>& entries() const { return m_entries; }

    /// Takes in the simulation's latest tick.
    void add(const Simulation& simulation);
    void add(const Simulation& simulation, const Intervention& change);
    /// Forgets what came after the tick.
    void truncate(std::int64_t tick);

private:
    std::deque<LogicEntry> m_entries;
    /// The latest entry of each step, by its source, target, signal, action, reaction and detail.
    std::map<std::array<Id, 6>, std::size_t> m_latest;
};

} // namespace brushwalk
