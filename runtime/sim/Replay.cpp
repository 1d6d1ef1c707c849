#include "runtime/sim/Replay.h"

#include "runtime/map/Fingerprint.h"
#include "runtime/map/Text.h"

namespace brushwalk {

Replay::Replay(Walk walk) : m_walk(std::move(walk)), m_firstInside(m_walk.expectations.size())
{
    skipSpentStretches();
}

Replay::Replay(Walk walk, const Map& map) : Replay(std::move(walk))
{
    if (!m_walk.recorded) {
        return;
    }
    const Walk::Recorded& recorded = *m_walk.recorded;
    const auto excuse = [&](const std::string& how) {
        m_notice = {m_walk.file, recorded.line,
                    "the walk was recorded " + how + ", so it may go another way; only its expectations count"};
    };
    if (!hasFingerprint(map, recorded.fingerprint)) {
        excuse("on another map or on another version of this one" +
               (recorded.map.empty() ? "" : " (" + recorded.map + ")"));
    } else if (recorded.simulation != simulationVersion) {
        excuse(std::string(recorded.simulation < simulationVersion ? "by an older" : "by a newer") +
               " version of the simulation");
    }
    m_checksHashes = !m_notice;
}

Input Replay::advance(Simulation& simulation)
{
    const Input input = nextInput();
    simulation.step(input);
    observe(simulation.state());
    return input;
}

void Replay::observe(const State& state)
{
    ++m_ticksIntoStretch;
    skipSpentStretches();
    for (std::size_t index = 0; index < m_firstInside.size(); ++index) {
        if (!m_firstInside[index] && m_walk.expectations[index].box.contains(state.position)) {
            m_firstInside[index] = state.tick;
        }
    }
    if (m_checksHashes && !m_divergence && m_ticksPlayed < m_walk.recorded->hashes.size() &&
        m_walk.recorded->hashes[m_ticksPlayed] != Walk::Recorded::hashOf(state)) {
        m_divergence = state.tick;
    }
    ++m_ticksPlayed;
}

void Replay::skipSpentStretches()
{
    while (!finished() && m_ticksIntoStretch == m_walk.inputs[m_stretch].ticks) {
        ++m_stretch;
        m_ticksIntoStretch = 0;
    }
}

std::vector<Problem> Replay::failures() const
{
    std::vector<Problem> failed;
    if (m_divergence) {
        failed.push_back(
            {m_walk.file, m_walk.recorded->line,
             "the walk diverges from its recording on tick " + std::to_string(*m_divergence) +
                 R"(, on the map that it was recorded on; if its inputs were changed, remove "recorded")"});
    } else if (m_checksHashes && finished() && m_ticksPlayed != m_walk.recorded->hashes.size()) {
        failed.push_back({m_walk.file, m_walk.recorded->line,
                          "the walk has " + counted(m_ticksPlayed, "tick", "ticks") + ", but its recording has " +
                              counted(m_walk.recorded->hashes.size(), "hash", "hashes") +
                              R"(; if its inputs were changed, remove "recorded")"});
    }
    for (std::size_t index = 0; index < m_firstInside.size(); ++index) {
        const Walk::Expectation& expectation = m_walk.expectations[index];
        const std::optional<std::int64_t>& tick = m_firstInside[index];
        if (holds(index)) {
            continue;
        }
        const std::string box =
            "the box from " + readable(expectation.box.min) + " to " + readable(expectation.box.max);
        failed.push_back({m_walk.file, expectation.line,
                          tick ? "expected to avoid " + box + ", but was inside it on tick " + std::to_string(*tick)
                               : "expected to reach " + box + ", but never did"});
    }
    return failed;
}

Result<Walk> recordOn(const Map& map, const CollisionWorld& world, Walk walk, const std::string& mapName)
{
    const Result<Placement> start = walk.startIn(map);
    if (!start) {
        return std::unexpected(start.error());
    }
    Simulation simulation(map, world, *start);
    walk.recorded = {mapName, fingerprintOf(map)};
    for (const Walk::Stretch& stretch : walk.inputs) {
        for (std::int64_t tick = 0; tick < stretch.ticks; ++tick) {
            simulation.step(stretch.input);
            walk.recorded->hashes.push_back(Walk::Recorded::hashOf(simulation.state()));
        }
    }
    return walk;
}

} // namespace brushwalk
