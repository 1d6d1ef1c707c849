#pragma once

#include "runtime/sim/Simulation.h"
#include "runtime/sim/Walk.h"

namespace brushwalk {

/// Feeds a walk to a simulation and watches its expectations.
class Replay {
public:
    /// Ignores the walk's hashes.
    explicit Replay(Walk walk);
    /// If the walk was recorded on this very map, by this version of the simulation, it must also meet its hashes.
    Replay(Walk walk, const Map& map);

    /// Why a recorded walk's hashes do not count here.
    const std::optional<Problem>& notice() const { return m_notice; }
    /// The first tick whose state was not the recorded one.
    std::optional<std::int64_t> divergence() const { return m_divergence; }

    bool finished() const { return m_stretch == m_walk.inputs.size(); }
    /// Steps the simulation by the next tick's input, and returns that input. Not for a finished replay.
    Input advance(Simulation& simulation);
    /// `advance` in two halves, for a caller that steps the simulation itself: the input, and the state that it led to.
    const Input& nextInput() const { return m_walk.inputs.at(m_stretch).input; }
    void observe(const State& state);
    /// Whether the expectation of this index holds for the ticks played so far.
    bool holds(std::size_t expectation) const
    {
        return m_walk.expectations.at(expectation).reach == m_firstInside[expectation].has_value();
    }
    /// The divergence, and the expectations that do not hold for the ticks played so far.
    std::vector<Problem> failures() const;

private:
    void skipSpentStretches();

    Walk m_walk;
    std::size_t m_stretch = 0;
    std::int64_t m_ticksIntoStretch = 0;
    /// For each expectation, the first tick inside its box.
    std::vector<std::optional<std::int64_t>> m_firstInside;
    std::size_t m_ticksPlayed = 0;
    bool m_checksHashes = false;
    std::optional<Problem> m_notice;
    std::optional<std::int64_t> m_divergence;
};

/// The walk with the map's fingerprint and the hashes that it gives there. Refused if the map lacks its start.
Result<Walk> recordOn(const Map& map, const CollisionWorld& world, Walk walk, const std::string& mapName = {});

} // namespace brushwalk
