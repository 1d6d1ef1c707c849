#pragma once

#include "runtime/sim/State.h"

namespace brushwalk {

/// The impacts of a whole walk. Contact that goes on from tick to tick, such as a slide along a wall, is one entry.
class ImpactLog {
public:
    struct Entry {
        Impact first;
        std::int64_t lastTick = 0;

        /// "12", or "12-40".
        std::string ticks() const;
        /// Whether contact on this tick would be a new one.
        bool isOverBy(std::int64_t tick) const;
        bool isContinuedBy(const Impact& impact) const;
    };

    const std::vector<Entry>& entries() const { return m_entries; }
    /// Returns the index of the entry that the impact began or extended.
    std::size_t add(const Impact& impact);

private:
    std::vector<Entry> m_entries;
    /// The entries that may still be extended.
    std::vector<std::size_t> m_open;
};

} // namespace brushwalk
