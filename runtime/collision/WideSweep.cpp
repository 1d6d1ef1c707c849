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

void CollisionWorld::findNearestWide(const Sweep& query, const Assembly& assembly, const Pose& pose,
                                     Nearest& nearest) const
{
    runWide([&]() AVX2_CODE {
        using Move = WideMove<false>;
        const Sweep moved{query.from - pose.offset, query.to - pose.offset, query.box};
        const Move move(moved);
        WideProbe(moved.from, moved.to, moved.box, tagsFor(query.filter))
            .sweep(assembly.boxes, [&](std::size_t index) AVX2_CODE {
                const Object& object = m_objects.at(assembly.objects[index]);
                if (!nearest.mayYieldTo(object) || !object.answers(query.filter)) {
                    return;
                }
                const Hull& hull = object.collider.hull();
                if (const Move::Entry entry = move.entryInto(hull, nearest.meeting.entry);
                    entry.side == Move::unusual) {
                    if (const std::optional<Meeting> meeting = object.collider.meet(query, pose)) {
                        consider(object, *meeting, query, {}, nearest);
                    }
                } else if (entry.side != Move::misses && nearest.yieldsTo(object, entry.fraction)) {
                    nearest = {&object, move.meetingAt(hull, entry)};
                    nearest.meeting.plane = pose.apply(nearest.meeting.plane);
                }
            });
    });
}

Contents CollisionWorld::drawnContentsWide(const Sweep& query, Poses poses, const Vicinity* vicinity) const
{
    Contents found = 0;
    runWide([&]() AVX2_CODE {
        using Move = WideMove<false>;
        const Move move(query);
        const WideProbe probe(query.from, query.to, query.box, tagsFor(query.filter));
        probe.sweep(m_objects.tree(), ifCurrent(vicinity, m_version), [&](std::int32_t slot) AVX2_CODE {
            const Object& object = m_objects.at(slot);
            if ((object.candidate.contents & ~found) == 0 || !object.isAsDrawn(poses) ||
                !object.answers(query.filter)) {
                return 1.0;
            }
            if (object.isHull && query.box.min != query.box.max) {
                found |= move.entryInto(object.collider.hull(), 1).side != Move::misses ? object.candidate.contents : 0;
            } else if (const std::optional<Meeting> meeting = object.collider.meet(query);
                       meeting && !meeting->grazes) {
                found |= object.candidate.contents;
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
