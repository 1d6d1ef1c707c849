#include "runtime/sim/Replay.h"

#include "runtime/map/Fingerprint.h"
#include "runtime/map/Project.h"
#include "runtime/map/Text.h"
#include "runtime/parts/games/GameProfile.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {

namespace {

/// Whether the simulation's second version, which brought items and connections, plays the map otherwise than the
/// first.
bool hasLogic(const Map& map)
{
    return map.player().onDeath == OnDeath::Restart || std::ranges::any_of(map.entities(), [](const auto& entry) {
               const Entity& entity = *entry.second;
               const EntityClass& definition = entity.definition();
               const auto isGiven = [&](const PropertyKey& key) {
                   return key.isLogic && entity.properties.contains(key.name);
               };
               constexpr std::array classes{Behaviour::Item, Behaviour::Flag, Behaviour::Counter, Behaviour::Relay,
                                            Behaviour::Checkpoint};
               return genericGame().find(entity) != nullptr || std::ranges::count(classes, definition.behaviour) > 0 ||
                      isGiven(connectionsKey()) || std::ranges::any_of(definition.keys, isGiven);
           });
}

bool hasGoalNamed(const Simulation& simulation, std::string_view name)
{
    return std::ranges::any_of(simulation.entityGraph().parts(), [&](const Part& part) {
        return part.kind == Part::Kind::Goal && isGoalNamed(*simulation.map().entity(part.id), name);
    });
}

} // namespace

Replay::Replay(Walk walk) : m_walk(std::move(walk)), m_sightings(m_walk.expectations.size())
{
    skipSpentStretches();
}

Replay::Replay(Walk walk, const Map& map) : Replay(std::move(walk))
{
    if (!m_walk.recorded) {
        return;
    }
    const Walk::Recorded& recorded = *m_walk.recorded;
    const bool isFirstVersion = recorded.simulation == 1;
    m_checksHashes = true;
    m_predatesLogic = isFirstVersion && hasLogic(map);
    if (isFirstVersion && map.worldspawn() != nullptr) {
        excuse("by an older version of the simulation, before this map played by the rules of its game (" +
               std::string(gameOf(map).title) + ")");
    } else if (!hasFingerprint(map, recorded.fingerprint)) {
        excuse("on another map or on another version of this one" +
               (recorded.map.empty() ? "" : " (" + recorded.map + ")"));
    } else if (recorded.simulation != simulationVersion && !isFirstVersion) {
        excuse(std::string(recorded.simulation < simulationVersion ? "by an older" : "by a newer") +
               " version of the simulation");
    }
}

void Replay::excuse(const std::string& how)
{
    m_notice = {m_walk.file, m_walk.recorded->line,
                "the walk was recorded " + how + ", so it may go another way; only its expectations count"};
    m_checksHashes = false;
}

Input Replay::advance(Simulation& simulation)
{
    const Input input = nextInput();
    simulation.step(input);
    observe(simulation);
    return input;
}

void Replay::observe(const Simulation& simulation)
{
    using enum Walk::Expectation::Kind;
    const State& state = simulation.state();
    for (std::size_t index = 0; index < m_sightings.size(); ++index) {
        const Walk::Expectation& expectation = m_walk.expectations[index];
        Sighting& sighting = m_sightings[index];
        if (m_ticksPlayed == 0 && expectation.kind == Goal && !hasGoalNamed(simulation, expectation.goal)) {
            sighting.remark = "no goal in play has that name";
        }
        const auto event = std::ranges::find_if(simulation.events(), [&](const Event& each) {
            return expectation.kind == Survive
                       ? each.isDeath()
                       : expectation.kind == Goal && each.kind == Event::Kind::Goal &&
                             isGoalNamed(*simulation.map().entity(each.entity), expectation.goal);
        });
        if (!sighting.tick &&
            (expectation.hasBox() ? expectation.box.contains(state.position) : event != simulation.events().end())) {
            sighting = {state.tick, expectation.kind == Survive ? describe(*event, simulation) : ""};
        }
    }
    checkHash(simulation);
    ++m_ticksPlayed;
    ++m_ticksIntoStretch;
    skipSpentStretches();
}

void Replay::checkHash(const Simulation& simulation)
{
    if (!m_checksHashes || m_divergence || m_ticksPlayed >= m_walk.recorded->hashes.size() ||
        m_walk.recorded->hashes[m_ticksPlayed] == Walk::Recorded::hashOf(simulation.state())) {
        return;
    }
    if (m_predatesLogic) {
        excuse("by an older version of the simulation");
    } else {
        m_divergence = simulation.state().tick;
    }
}

bool Replay::holds(std::size_t expectation) const
{
    const Walk::Expectation& expected = m_walk.expectations.at(expectation);
    const std::optional<std::int64_t>& tick = m_sightings[expectation].tick;
    return expected.isAim() ? tick && *tick <= expected.within.value_or(*tick) : !tick;
}

std::string Replay::failureOf(std::size_t expectation) const
{
    using enum Walk::Expectation::Kind;
    const Walk::Expectation& expected = m_walk.expectations[expectation];
    const auto& [tick, remark] = m_sightings[expectation];
    const std::string when = " on tick " + std::to_string(tick.value_or(0));
    const std::string box = "the box from " + readable(expected.box.min) + " to " + readable(expected.box.max);
    if (expected.kind == Survive) {
        return "expected to survive, but died" + when + ": " + remark;
    }
    if (expected.kind == Avoid) {
        return "expected to avoid " + box + ", but was inside it" + when;
    }
    const std::string aim = expected.kind == Reach ? "reach " + box : "touch the goal " + inQuotes(expected.goal);
    if (tick) {
        return "expected to " + aim + " within " + counted(expected.within.value_or(0), "tick", "ticks") +
               ", but did so only" + when;
    }
    return "expected to " + aim + ", but " + (remark.empty() ? "never did" : remark);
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
    for (std::size_t index = 0; index < m_sightings.size(); ++index) {
        if (!holds(index)) {
            failed.push_back({m_walk.file, m_walk.expectations[index].line, failureOf(index)});
        }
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
    const LevelLabel label = mapName.empty() ? LevelLabel() : labelOf(map, map.folder / mapName);
    walk.recorded = {.map = label.level, .fingerprint = fingerprintOf(map), .build = label.build};
    for (const Walk::Stretch& stretch : walk.inputs) {
        for (std::int64_t tick = 0; tick < stretch.ticks; ++tick) {
            simulation.step(stretch.input);
            walk.recorded->hashes.push_back(Walk::Recorded::hashOf(simulation.state()));
        }
    }
    return walk;
}

} // namespace brushwalk
