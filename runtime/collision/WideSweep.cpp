#include "runtime/collision/WideMove.h"
#include "runtime/collision/WideProbe.h"
#include "runtime/collision/WorldObject.h"

#ifdef BRUSHWALK_AVX2

namespace brushwalk {
namespace {

/// The world's header knows nothing of AVX2, so its functions enter that code through this one, all of it inlined.
template <typename Work>
__attribute__((flatten)) AVX2_CODE void runWide(const Work& work)
{
    work();
}

const Vicinity* ifCurrent(const Vicinity* vicinity, std::uint64_t version)
{
    return vicinity != nullptr && vicinity->version == version && vicinity->nodeCount >= 0 ? vicinity : nullptr;
}

} // namespace

template <bool IsRay>
void CollisionWorld::findNearestWide(const Sweep& query, Poses poses, const Vicinity* vicinity, Nearest& nearest) const
{
    runWide([&]() AVX2_CODE {
        using Move = WideMove<IsRay>;
        const Move move(query);
        // The rest of the meeting is worked out for the winner alone.
        const Object* entered = nullptr;
        typename Move::Entry first;
        const WideProbe probe(query.from, query.to, query.box, tagsFor(query.filter));
        probe.sweep(m_objects.tree(), ifCurrent(vicinity, m_version), [&](std::int32_t slot) AVX2_CODE {
            const Object& object = m_objects.at(slot);
            if (!object.isAsDrawn(poses) || !object.answers(query.filter)) {
                return nearest.limit();
            }
            const auto entry = object.isHull ? move.entryInto(object.collider.hull(), nearest.meeting.entry)
                                             : typename Move::Entry{Move::unusual};
            if (entry.side == Move::unusual) {
                if (const auto meeting = nearest.mayYieldTo(object) ? object.collider.meet(query) : std::nullopt) {
                    consider(object, *meeting, query, poses, nearest);
                }
            } else if (entry.side != Move::misses && nearest.yieldsTo(object, entry.fraction)) {
                nearest.object = entered = &object;
                nearest.meeting.entry = entry.fraction;
                first = entry;
            }
            return nearest.limit();
        });
        if (entered != nullptr && entered == nearest.object) {
            nearest.meeting = move.meetingAt(entered->collider.hull(), first);
        }
    });
}

template void CollisionWorld::findNearestWide<true>(const Sweep&, Poses, const Vicinity*, Nearest&) const;
template void CollisionWorld::findNearestWide<false>(const Sweep&, Poses, const Vicinity*, Nearest&) const;

Contents CollisionWorld::drawnContentsWide(const Sweep& query, Poses poses, const Vicinity* vicinity) const
{
    Contents found = 0;
    runWide([&]() AVX2_CODE {
        const WideProbe probe(query.from, query.to, query.box, tagsFor(query.filter));
        probe.sweep(m_objects.tree(), ifCurrent(vicinity, m_version), [&](std::int32_t slot) {
            if (const Object& object = m_objects.at(slot); object.isAsDrawn(poses) && object.answers(query.filter)) {
                const std::optional<Meeting> meeting = object.collider.meet(query);
                found |= meeting && !meeting->grazes ? object.candidate.contents : 0;
            }
            return 1.0;
        });
    });
    return found;
}

void CollisionWorld::fillWide(Vicinity& vicinity) const
{
    constexpr int width = BoundsTree::width;
    int count = 0;
    vicinity.tags = 0;
    runWide([&]() AVX2_CODE {
        WideProbe(Vec3{0}, Vec3{0}, vicinity.region, allTags).sweep(m_objects.tree(), nullptr, [&](std::int32_t slot) {
            const Object& object = m_objects.at(slot);
            vicinity.tags |= object.tags();
            if (count < Vicinity::mostNodes * width) {
                BoundsTree::Node& node = vicinity.nodes[count / width];
                node.boxes.set(count % width, object.bounds, object.tags());
                node.children[count % width] = ~slot;
            }
            ++count;
            return 1.0;
        });
    });
    vicinity.nodeCount = count <= Vicinity::mostNodes * width ? (count + width - 1) / width : -1;
    for (; count < vicinity.nodeCount * width; ++count) {
        vicinity.nodes[count / width].boxes.tags[count % width] = 0;
    }
}

} // namespace brushwalk

#endif
