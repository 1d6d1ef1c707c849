#pragma once

#include "runtime/parts/Activity.h"

namespace brushwalk {

/// The parts around a body, kept from tick to tick with what has been worked out about them. It only saves time: the
/// answers depend on the arguments alone.
class NearParts {
public:
    struct Placed {
        PosedEntity posed;
        /// Around the part's `drawn` box, in that pose.
        Bounds bounds;
    };

    class Entry {
    public:
        explicit Entry(const Part& part) : m_range(part.range), m_part(&part) {}

        const Part& part() const { return *m_part; }
        /// As `Activity::poseOf` gives it. It is good until the next call but one.
        const Placed& placedAt(const PartState& state, std::int64_t tick);
        /// Whether a runner keeps out of the region in this tick, where it is and where it was drawn. A train's range
        /// can be half of a level, and most of the time it is somewhere else in it.
        bool staysOutOf(const Bounds& region, const PartState& state, std::int64_t tick);

    private:
        friend class NearParts;

        struct Known {
            double time = std::numeric_limits<double>::quiet_NaN();
            bool mirrored = false;
            Placed placed;
        };

        Bounds m_range;
        const Part* m_part;
        /// Where a runner goes between two times.
        Bounds m_stretch;
        double m_stretchStart = 0;
        double m_stretchEnd = 0;
        /// One tick's pose after the step is the next one's before it.
        std::array<Known, 2> m_known;
        int m_latest = 0;
    };

    void reserve(std::size_t count);
    /// Replaces `found` with the indices of the entries that can ever be in the region or sense a player there, by
    /// rising id. Earlier indices no longer hold. The graph must be the same in every call.
    void find(const EntityGraph& entityGraph, const Bounds& region, std::vector<int>& found);
    Entry& operator[](int index) { return m_entries[index]; }

private:
    /// Every part that reaches into it has an entry.
    Bounds m_region = Bounds::none();
    std::vector<Entry> m_entries;
    std::vector<const Part*> m_scratch;
};

} // namespace brushwalk
