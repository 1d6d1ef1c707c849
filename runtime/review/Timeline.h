#pragma once

#include "runtime/review/EncounterLog.h"
#include "runtime/review/LightLog.h"
#include "runtime/review/LogicLog.h"
#include "runtime/sim/Replay.h"

namespace brushwalk {

/// A recorded play: any tick can be returned to, exactly as it was, and played on from.
///
/// It keeps the inputs and a state every second, and simulates the ticks between again. The map and its world must
/// outlive it. They may be edited between ticks if `noteEdit` is told; earlier ticks then stay on the map as it was.
class Timeline {
public:
    /// What is kept of every tick, for plots and paths.
    struct Sample {
        Vec3 position{0};
        float speed = 0;
        /// The player was put here, by a teleporter or a restart.
        bool leapt = false;
    };

    Timeline(const Map& map, const CollisionWorld& world, const Placement& start);

    /// At the present tick, with that tick's impacts and events.
    const Simulation& simulation() const { return m_simulation; }
    std::int64_t tick() const { return m_simulation.state().tick; }
    std::int64_t length() const { return std::ssize(m_samples) - 1; }
    /// From tick 0.
    const std::deque<Sample>& samples() const { return m_samples; }
    const std::deque<Encounter>& encounters() const { return m_encounters.entries(); }
    const std::deque<LogicEntry>& logic() const { return m_logic.entries(); }
    /// By rising id: the lights that are on or off at the present tick, unlike at the start.
    const std::vector<Id>& switchedLights() const { return m_lights.switchedAt(tick()); }
    /// Whether a tester has changed the state on or before the present tick. Its inputs alone do not repeat such a
    /// play.
    bool hasInterventions() const { return !m_interventions.empty() && m_interventions.begin()->first <= tick(); }
    /// The start and every input, without hashes.
    const Walk& walk() const { return m_walk; }
    /// The last tick that was played on a map other than the present one; 0 when none was.
    std::int64_t lastTickBeforeEdit() const { return m_eras.empty() ? 0 : m_eras.back().lastTick; }

    /// Records a tick after the present one, on the map as it is now. Whatever came after the present tick is dropped.
    void play(const Input& input);
    /// As the other `play`, with the replay's next input.
    void play(Replay& replay);
    /// Changes the state at the end of the present tick. Whatever came after that is dropped.
    void intervene(const Intervention& change);
    /// The tick is clamped to the recorded range.
    void seek(std::int64_t tick);
    /// Drops all that comes after the present tick.
    void truncate();
    /// The body's sweeps in one of the recorded ticks.
    std::vector<SweepRecord> sweepsOf(std::int64_t tick);
    /// While on, each tick that is simulated leaves the number of its sweeps in `sweepCount`.
    void setCountsSweeps(bool counts) { m_countsSweeps = counts; }
    int sweepCount() const { return m_sweepCount; }
    /// Call it after each change of the map, with what `Map::apply` returned.
    void noteEdit(const MapChange& undo);
    /// The inputs of the ticks after `first`, up to `last`.
    std::vector<Walk::Stretch> inputsBetween(std::int64_t first, std::int64_t last) const;

private:
    /// Ticks that were played on an earlier version of the map.
    struct Era {
        std::int64_t lastTick = 0;
        /// From the map of the next era to that of this one.
        MapChange undo;
    };
    struct PastMap {
        std::size_t era = 0;
        Map map;
        CollisionWorld world;
    };

    std::size_t eraOf(std::int64_t tick) const;
    std::size_t stretchOf(std::int64_t tick) const;
    const Input& inputOf(std::int64_t tick) const { return m_walk.inputs[stretchOf(tick)].input; }
    void enter(std::size_t era);
    /// Puts the simulation in the state from which the tick was played.
    void prepareFor(std::int64_t tick);
    void step(const Input& input);
    void addSample();
    /// Plays the next of the recorded ticks again.
    void repeatTick();
    void repeatInterventions();

    const Map* m_map;
    const CollisionWorld* m_world;
    Simulation m_simulation;
    /// The era whose map the simulation runs on, with one past the last for the present map; empty after an edit.
    std::optional<std::size_t> m_entered = 0;
    /// The simulation before the edits since the last tick or seek, so that an edit that is undone leaves no trace.
    std::optional<Simulation> m_unedited;
    Walk m_walk;
    /// The last tick of each of the walk's stretches.
    std::vector<std::int64_t> m_stretchEnds;
    /// By rising tick. Each is the state from which the next tick was played, on that tick's map.
    std::deque<State> m_keyframes;
    std::deque<Sample> m_samples;
    EncounterLog m_encounters;
    LogicLog m_logic;
    LightLog m_lights;
    /// By the tick at whose end they were made.
    std::multimap<std::int64_t, Intervention> m_interventions;
    std::vector<Era> m_eras;
    std::unique_ptr<PastMap> m_past;
    bool m_countsSweeps = false;
    int m_sweepCount = 0;
};

/// The first tick on which two paths are in different places; empty if there is none that both have.
std::optional<std::int64_t> partingOf(const std::deque<Timeline::Sample>& a, const std::deque<Timeline::Sample>& b);

} // namespace brushwalk
