#include "runtime/sim/ImpactLog.h"

namespace brushwalk {
namespace {

/// On a mover, a sphere or a rounded edge, the normal turns from tick to tick.
bool isSameContact(const Impact& a, const Impact& b)
{
    return a.response == b.response && a.trace.brush == b.trace.brush && a.trace.entity == b.trace.entity &&
           a.trace.face == b.trace.face && glm::dot(a.trace.plane.normal, b.trace.plane.normal) > 0.5;
}

} // namespace

std::string ImpactLog::Entry::ticks() const
{
    return std::to_string(first.tick) + (lastTick > first.tick ? "-" + std::to_string(lastTick) : "");
}

std::size_t ImpactLog::add(const Impact& impact)
{
    std::erase_if(m_open, [&](std::size_t index) {
        // A mover that gives way is caught up with only every few ticks.
        const Entry& entry = m_entries[index];
        return entry.lastTick + (entry.first.trace.kind == HitKind::Mesh ? 1 : 10) < impact.tick;
    });
    for (const std::size_t index : m_open) {
        if (isSameContact(m_entries[index].first, impact)) {
            m_entries[index].lastTick = impact.tick;
            return index;
        }
    }
    m_open.push_back(m_entries.size());
    m_entries.push_back({impact, impact.tick});
    return m_open.back();
}

} // namespace brushwalk
