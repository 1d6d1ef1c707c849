#include "runtime/sim/Replay.h"

#include "runtime/map/Text.h"

namespace brushwalk {

Replay::Replay(Walk walk) : m_walk(std::move(walk)), m_firstInside(m_walk.expectations.size())
{
    skipSpentStretches();
}

Input Replay::advance(Simulation& simulation)
{
    const Input input = m_walk.inputs.at(m_stretch).input;
    simulation.step(input);
    ++m_ticksIntoStretch;
    skipSpentStretches();
    for (std::size_t index = 0; index < m_firstInside.size(); ++index) {
        if (!m_firstInside[index] && m_walk.expectations[index].box.contains(simulation.state().position)) {
            m_firstInside[index] = simulation.state().tick;
        }
    }
    return input;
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
    for (std::size_t index = 0; index < m_firstInside.size(); ++index) {
        const Walk::Expectation& expectation = m_walk.expectations[index];
        const std::optional<std::int64_t>& tick = m_firstInside[index];
        if (expectation.reach == tick.has_value()) {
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

} // namespace brushwalk
