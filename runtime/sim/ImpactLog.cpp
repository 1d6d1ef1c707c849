#include "runtime/sim/ImpactLog.h"

namespace brushwalk {

bool ImpactLog::Entry::isOverBy(std::int64_t tick) const
{
    // A mover that gives way is caught up with only every few ticks.
    return lastTick + (first.trace.kind == HitKind::Mesh ? 1 : 10) < tick;
}

/// On a mover, a sphere or a rounded edge, the normal turns from tick to tick.
bool ImpactLog::Entry::isContinuedBy(const Impact& impact) const
{
    const Trace& a = first.trace;
    const Trace& b = impact.trace;
    return first.response == impact.response && a.brush == b.brush && a.entity == b.entity && a.face == b.face &&
           glm::dot(a.plane.normal, b.plane.normal) > 0.5;
}

std::string ImpactLog::Entry::ticks() const
{
    return std::to_string(first.tick) + (lastTick > first.tick ? "-" + std::to_string(lastTick) : "");
}

std::size_t ImpactLog::add(const Impact& impact)
{
    std::erase_if(m_open, [&](std::size_t index) { return m_entries[index].isOverBy(impact.tick); });
    for (const std::size_t index : m_open) {
        if (m_entries[index].isContinuedBy(impact)) {
            m_entries[index].lastTick = impact.tick;
            return index;
        }
    }
    m_open.push_back(m_entries.size());
    m_entries.push_back({impact, impact.tick});
    return m_open.back();
}

} // namespace brushwalk
