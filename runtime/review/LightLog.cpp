#include "runtime/review/LightLog.h"

#include "runtime/map/Lights.h"

namespace brushwalk {

void LightLog::add(const Simulation& simulation)
{
    const Entry restart{.tick = simulation.state().tick};
    // A reset comes at the start of its tick, and a death at the end.
    if (std::ranges::count(simulation.events(), Event::Kind::Reset, &Event::kind) > 0) {
        m_entries.push_back(restart);
    }
    addSignals(simulation, 0);
    if (simulation.player().onDeath == OnDeath::Restart && std::ranges::any_of(simulation.events(), &Event::isDeath)) {
        m_entries.push_back(restart);
    }
}

void LightLog::addSignals(const Simulation& simulation, std::size_t first)
{
    LightAiming aiming(simulation.map());
    for (const auto& [source, index] : std::span(simulation.lightSignals()).subspan(first)) {
        const Part& part = *simulation.entityGraph().partOf(source);
        const Output& output = part.outputs[index];
        Entry entry{simulation.state().tick,
                    {source, index},
                    std::max(output.delay, 0),
                    output.connection.once,
                    index == 0 ? part.toTargets : output.connection.action};
        for (const Id id : output.lights) {
            const Entity* const entity = simulation.map().entity(id);
            if (const std::optional<PointLight> light = entity != nullptr ? aiming.lightOf(*entity) : std::nullopt) {
                entry.lights.push_back({id, light->startsOn});
            }
        }
        m_entries.push_back(std::move(entry));
    }
}

void LightLog::truncate(std::int64_t lastTick)
{
    while (!m_entries.empty() && m_entries.back().tick > lastTick) {
        m_entries.pop_back();
    }
    m_outcome = {};
}

const std::vector<Id>& LightLog::switchedAt(std::int64_t tick) const
{
    if (tick < m_outcome.tick) {
        m_outcome = {};
    }
    for (; m_outcome.entryCount < m_entries.size() && m_entries[m_outcome.entryCount].tick <= tick;
         ++m_outcome.entryCount) {
        const Entry& entry = m_entries[m_outcome.entryCount];
        deliverUpTo(entry.tick);
        if (entry.output.first == noId) {
            m_outcome = {.entryCount = m_outcome.entryCount};
        } else if (!entry.once || m_outcome.spent.insert(entry.output).second) {
            m_outcome.pending.emplace(entry.tick + entry.delay, m_outcome.entryCount);
        }
    }
    deliverUpTo(tick);
    m_outcome.tick = tick;
    return m_outcome.switched;
}

void LightLog::deliverUpTo(std::int64_t tick) const
{
    std::vector<Id>& switched = m_outcome.switched;
    while (!m_outcome.pending.empty() && m_outcome.pending.begin()->first <= tick) {
        const Entry& entry = m_entries[m_outcome.pending.extract(m_outcome.pending.begin()).mapped()];
        for (const auto& [id, startsOn] : entry.lights) {
            if (entry.action == Action::Remove) {
                m_outcome.removed.insert(id);
            }
            const auto place = std::ranges::lower_bound(switched, id);
            const bool isListed = place != switched.end() && *place == id;
            const bool wasOn = startsOn != isListed;
            const bool isOn = !m_outcome.removed.contains(id) &&
                              (entry.action == Action::Fire ? !wasOn : entry.action == Action::Enable);
            if (isOn != wasOn && isListed) {
                switched.erase(place);
            } else if (isOn != wasOn) {
                switched.insert(place, id);
            }
        }
    }
}

} // namespace brushwalk
