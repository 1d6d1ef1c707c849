#include "runtime/sim/NearParts.h"

namespace brushwalk {

const NearParts::Placed& NearParts::Entry::placedAnew(const Moment& moment)
{
    m_latest = 1 - m_latest;
    auto& [known, placed] = m_known[m_latest];
    if (known != moment) {
        known = moment;
        placed.posed = {m_part->id, m_part->track.poseAt(moment.time, moment.mirrored), moment.absent};
        placed.bounds = placed.posed.pose.apply(m_part->drawn);
        placed.hasMoved = moment.absent || !placed.posed.pose.isAtRest();
    }
    return placed;
}

bool NearParts::Entry::staysOutOf(const Bounds& region, const PartState& state, std::int64_t tick)
{
    constexpr double ticksAhead = 24;
    if (m_part->drawn.meets(region)) {
        return false;
    }
    const double time = state.timeAt(*m_part, tick);
    if (time - 1 < m_stretchStart || time + 1 > m_stretchEnd) {
        m_stretchStart = time - (state.mirrored ? ticksAhead : 1);
        m_stretchEnd = time + (state.mirrored ? 1 : ticksAhead);
        m_stretch = m_part->track.rangeOf(m_part->drawn, m_stretchStart, m_stretchEnd).grown(1);
    }
    // The cached stretch depends on earlier calls, so it is only an early out and never changes the answer. A halted
    // runner may start in this tick.
    const PartState running{.mirrored = state.mirrored, .clock = time};
    return !m_stretch.meets(region) ||
           (!placedAt(state, tick).bounds.meets(region) && !placedAt(running, 1).bounds.meets(region));
}

void NearParts::reserve(std::size_t count)
{
    m_entries.reserve(count);
    m_ranges.reserve(count);
    m_scratch.reserve(count);
}

void NearParts::find(const EntityGraph& entityGraph, const Bounds& region, std::vector<int>& found)
{
    constexpr double slack = 128;
    if (!m_region.contains(region)) {
        m_region = region.grown(slack);
        entityGraph.findNear(m_region, m_scratch);
        m_entries.clear();
        m_ranges.clear();
        for (const Part* part : m_scratch) {
            m_entries.emplace_back(*part);
            m_ranges.push_back(part->range);
        }
    }
    found.clear();
    for (int index = 0; const Bounds& range : m_ranges) {
        // One comparison, since a branch for each side would be mispredicted.
        if (largestComponent(glm::max(range.min - region.max, region.min - range.max)) <= 0) {
            found.push_back(index);
        }
        ++index;
    }
}

} // namespace brushwalk
