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

    /// Why a recorded walk's hashes do not count here. It may come about in the course of the replay.
    const std::optional<Problem>& notice() const { return m_notice; }
    /// The first tick whose state was not the recorded one.
    std::optional<std::int64_t> divergence() const { return m_divergence; }

    bool finished() const { return m_stretch == m_walk.inputs.size(); }
    /// Steps the simulation by the next tick's input, and returns that input. Not for a finished replay.
    Input advance(Simulation& simulation);
    /// `advance` in two halves, for a caller that steps the simulation itself: the input, and the state that it led to.
    const Input& nextInput() const { return m_walk.inputs.at(m_stretch).input; }
    void observe(const Simulation& simulation);
    /// Whether the expectation of this index holds for the ticks played so far.
    bool holds(std::size_t expectation) const;
    /// The divergence, and the expectations that do not hold for the ticks played so far.
    std::vector<Problem> failures() const;

private:
    /// What has been seen of an expectation.
    struct Sighting {
        /// The first tick inside its box, at its goal, or of dying.
        std::optional<std::int64_t> tick;
        /// For a failure's message: how the player died, or that there is no such goal.
        std::string remark;
    };

    void skipSpentStretches();
    void excuse(const std::string& how);
    void checkHash(const Simulation& simulation);
    std::string failureOf(std::size_t expectation) const;

    Walk m_walk;
    std::size_t m_stretch = 0;
    std::int64_t m_ticksIntoStretch = 0;
    std::vector<Sighting> m_sightings;
    std::size_t m_ticksPlayed = 0;
    bool m_checksHashes = false;
    /// It was recorded before items and connections, on a map in which those change something.
    bool m_predatesLogic = false;
    std::optional<Problem> m_notice;
    std::optional<std::int64_t> m_divergence;
};

/// The walk with the map's fingerprint and the hashes that it gives there. Refused if the map lacks its start.
/// `mapName` is that of its file, without a folder.
Result<Walk> recordOn(const Map& map, const CollisionWorld& world, Walk walk, const std::string& mapName = {});

} // namespace brushwalk
