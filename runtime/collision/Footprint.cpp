#include "runtime/collision/Footprint.h"

#include <algorithm>

namespace brushwalk {

void Footprint::add(const Sweep& query, const Vec3& end)
{
    constexpr std::ptrdiff_t mostLookedAt = 8;
    // What stopped the query only touches this.
    const Bounds region = Sweep{query.from, end, query.box, {}, 0, query.radius}.region().grown(2 * tolerance::skin);
    const auto latest = m_boxes.rbegin();
    for (auto box = latest; box != latest + std::min(std::ssize(m_boxes), mostLookedAt); ++box) {
        Bounds joined = *box;
        joined.include(region);
        if (joined == *box || largestComponent(joined.size()) <= m_widest) {
            *box = joined;
            std::iter_swap(box, latest);
            return;
        }
    }
    m_boxes.push_back(region);
}

} // namespace brushwalk
