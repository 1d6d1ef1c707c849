#pragma once

#include "runtime/parts/Activity.h"

namespace brushwalk {

/// A cache of the parts around a body and their poses, kept from tick to tick. It only saves time: the answers depend
/// on the arguments alone.
class NearParts {
public:
    struct Placed {
        PosedEntity posed;
        /// Around the part's `drawn` box, in that pose.
        Bounds bounds;
        /// Whether it is absent or away from its authored pose, so that queries must be told of it.
        bool hasMoved = false;
    };

    class Entry {
    public:
        explicit Entry(const Part& part) : m_part(&part) {}

        const Part& part() const { return *m_part; }
        /// The pose as `Activity::poseOf` gives it. The reference stays valid through one further call.
        const Placed& placedAt(const PartState& state, std::int64_t tick)
        {
            const Moment moment{state.timeAt(*m_part, tick), m_part->swingsAway && state.mirrored,
                                state.phase == PartState::Phase::Removed};
            return m_known[m_latest].moment == moment ? m_known[m_latest].placed : placedAnew(moment);
        }
        /// Whether a runner keeps out of the region in this tick, both in its present and in its authored pose. A
        /// train's range can be half of a level, and most of the time the train is elsewhere in it.
        bool staysOutOf(const Bounds& region, const PartState& state, std::int64_t tick);

    private:
        struct Moment {
            double time = std::numeric_limits<double>::quiet_NaN();
            bool mirrored = false;
            bool absent = false;

            bool operator==(const Moment&) const = default;
        };
        struct Known {
            Moment moment;
            Placed placed;
        };

        const Placed& placedAnew(const Moment& moment);

        const Part* m_part;
        /// Where a runner goes between two times.
        Bounds m_stretch;
        double m_stretchStart = 0;
        double m_stretchEnd = 0;
        /// Two poses are cached, since each tick starts from the pose that the last one ended in.
        std::array<Known, 2> m_known;
        int m_latest = 0;
    };

    void reserve(std::size_t count);
    /// Replaces `found` with the indices of the entries that can ever be in the region or sense a player there, by
    /// rising id. Earlier indices no longer hold. The graph must be the same in every call.
    void find(const EntityGraph& entityGraph, const Bounds& region, std::vector<int>& found);
    Entry& operator[](int index) { return m_entries[index]; }

private:
    /// Every part that reaches into this region has an entry.
    Bounds m_region = Bounds::none();
    std::vector<Entry> m_entries;
    /// Of the entries' parts, side by side so that they are quick to search.
    std::vector<Bounds> m_ranges;
    std::vector<const Part*> m_scratch;
};

} // namespace brushwalk
