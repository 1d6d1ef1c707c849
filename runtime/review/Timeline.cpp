#include "runtime/review/Timeline.h"

namespace brushwalk {

Timeline::Timeline(const Map& map, const CollisionWorld& world, const Placement& start)
    : m_map(&map), m_world(&world), m_simulation(map, world, start), m_walk{.start = start},
      m_keyframes{m_simulation.state()}
{
    addSample();
}

void Timeline::play(const Input& input)
{
    const bool changesMap = m_entered != m_eras.size();
    truncate();
    if (changesMap) {
        m_simulation.moveTo(*m_map, *m_world);
        m_entered = m_eras.size();
    }
    m_unedited.reset();
    if (changesMap || tick() % ticksPerSecond == 0 || tick() == lastTickBeforeEdit() ||
        m_interventions.contains(tick())) {
        if (m_keyframes.back().tick == tick()) {
            m_keyframes.pop_back();
        }
        m_keyframes.push_back(m_simulation.state());
    }

    const Vec3 from = m_simulation.state().position;
    step(input);
    m_walk.append(input);
    m_stretchEnds.resize(m_walk.inputs.size());
    m_stretchEnds.back() = tick();
    m_encounters.add(m_simulation, from);
    m_logic.add(m_simulation);
    m_lights.add(m_simulation);
    addSample();
}

void Timeline::play(Replay& replay)
{
    play(replay.nextInput());
    replay.observe(m_simulation);
}

void Timeline::intervene(const Intervention& change)
{
    truncate();
    m_logic.add(m_simulation, change);
    m_interventions.emplace(tick(), change);
    const std::size_t signals = m_simulation.lightSignals().size();
    m_simulation.intervene(change);
    m_lights.addSignals(m_simulation, signals);
    if (m_unedited) {
        m_unedited->intervene(change);
    }
}

void Timeline::step(const Input& input)
{
    if (m_countsSweeps) {
        m_sweepCount = static_cast<int>(m_simulation.stepLogged(input).size());
    } else {
        m_simulation.step(input);
    }
}

void Timeline::repeatTick()
{
    step(inputOf(tick() + 1));
    repeatInterventions();
}

void Timeline::repeatInterventions()
{
    for (auto [each, end] = m_interventions.equal_range(tick()); each != end; ++each) {
        m_simulation.intervene(each->second);
    }
}

void Timeline::addSample()
{
    const State& state = m_simulation.state();
    m_samples.push_back({state.position, static_cast<float>(glm::length(state.velocity)),
                         std::ranges::any_of(m_simulation.events(), &Event::movesPlayer)});
}

void Timeline::truncate()
{
    const std::int64_t last = tick();
    if (last == length()) {
        return;
    }
    m_walk.inputs = inputsBetween(0, last);
    m_stretchEnds.resize(m_walk.inputs.size());
    if (!m_stretchEnds.empty()) {
        m_stretchEnds.back() = last;
    }
    m_samples.resize(last + 1);
    m_encounters.truncate(last);
    m_logic.truncate(last);
    m_lights.truncate(last);
    m_interventions.erase(m_interventions.upper_bound(last), m_interventions.end());
    while (m_keyframes.back().tick > last) {
        m_keyframes.pop_back();
    }
    for (const std::size_t kept = eraOf(last); m_eras.size() > kept + 1; m_eras.pop_back()) {
        m_eras[m_eras.size() - 2].undo.fillFrom(m_eras.back().undo);
    }
    if (!m_eras.empty()) {
        m_eras.back().lastTick = std::min(m_eras.back().lastTick, last);
    }
}

void Timeline::seek(std::int64_t tick)
{
    const std::int64_t wanted = std::clamp<std::int64_t>(tick, 0, length());
    if (wanted != this->tick() + 1 || m_entered != eraOf(wanted)) {
        prepareFor(wanted);
    }
    if (wanted > 0) {
        repeatTick();
    } else {
        repeatInterventions();
    }
}

std::vector<SweepRecord> Timeline::sweepsOf(std::int64_t tick)
{
    if (tick < 1 || tick > length()) {
        return {};
    }
    const std::int64_t present = this->tick();
    prepareFor(tick);
    std::vector<SweepRecord> sweeps = m_simulation.stepLogged(inputOf(tick));
    seek(present);
    return sweeps;
}

void Timeline::prepareFor(std::int64_t tick)
{
    enter(eraOf(std::max<std::int64_t>(tick, 1)));
    m_unedited.reset();
    const auto after = std::ranges::lower_bound(m_keyframes, std::max<std::int64_t>(tick, 1), {}, &State::tick);
    m_simulation.restore(*std::prev(after));
    while (this->tick() + 1 < tick) {
        repeatTick();
    }
}

void Timeline::enter(std::size_t era)
{
    if (m_entered == era) {
        return;
    }
    m_entered = era;
    if (era == m_eras.size()) {
        m_simulation.moveTo(*m_map, *m_world);
        return;
    }
    if (m_past && m_past->era == era) {
        m_simulation.moveTo(m_past->map, m_past->world);
        return;
    }
    MapChange back;
    for (const Era& each : std::span(m_eras).subspan(era)) {
        back.fillFrom(each.undo);
    }
    auto past = std::make_unique<PastMap>(era, *m_map, *m_world);
    past->world.update(past->map, past->map.touchedBy(back, past->map.apply(back)));
    m_simulation.moveTo(past->map, past->world);
    m_past = std::move(past);
}

void Timeline::noteEdit(const MapChange& undo)
{
    if (m_eras.empty() || m_eras.back().lastTick < length()) {
        m_eras.push_back({length()});
    }
    m_eras.back().undo.fillFrom(undo);
    if (length() == 0 || m_map->alreadyHas(m_eras.back().undo)) {
        m_eras.pop_back();
    }
    m_encounters.noteEdit(undo);

    if (m_unedited) {
        m_simulation = *m_unedited;
    } else {
        m_unedited = m_simulation;
    }
    m_simulation.moveTo(*m_map, *m_world);
    m_entered.reset();
    m_past.reset();
}

std::vector<Walk::Stretch> Timeline::inputsBetween(std::int64_t first, std::int64_t last) const
{
    std::vector<Walk::Stretch> inputs;
    for (std::int64_t done = first; done < std::min(last, length());) {
        const std::size_t stretch = stretchOf(done + 1);
        const std::int64_t end = std::min(m_stretchEnds[stretch], last);
        inputs.push_back({end - done, m_walk.inputs[stretch].input});
        done = end;
    }
    return inputs;
}

std::size_t Timeline::eraOf(std::int64_t tick) const
{
    return std::ranges::lower_bound(m_eras, tick, {}, &Era::lastTick) - m_eras.begin();
}

std::size_t Timeline::stretchOf(std::int64_t tick) const
{
    return std::ranges::lower_bound(m_stretchEnds, tick) - m_stretchEnds.begin();
}

std::optional<std::int64_t> partingOf(const std::deque<Timeline::Sample>& a, const std::deque<Timeline::Sample>& b)
{
    const auto [inA, inB] = std::ranges::mismatch(a, b, [](const Timeline::Sample& one, const Timeline::Sample& other) {
        return glm::length(one.position - other.position) < 2 * tolerance::skin;
    });
    return inA != a.end() && inB != b.end() ? std::optional(inA - a.begin()) : std::nullopt;
}

} // namespace brushwalk
