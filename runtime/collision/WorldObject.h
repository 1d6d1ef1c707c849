#pragma once

#include "runtime/collision/CollisionWorld.h"

// The private parts of a CollisionWorld that its two files share.

namespace brushwalk {

/// Tags are contents, plus two bits that contents leave free. They only let the tree skip what a filter would refuse.
namespace tag {
inline constexpr Tags anything = 0x800;
inline constexpr Tags actor = 0x8000;
} // namespace tag

inline Tags tagsFor(const Filter& filter)
{
    return filter.contents | (filter.userFlags != 0 ? tag::actor : 0);
}

inline Tags CollisionWorld::Object::tags() const
{
    return tag::anything | (candidate.kind == HitKind::Actor ? tag::actor : candidate.contents);
}

inline bool CollisionWorld::Object::answers(const Filter& filter) const
{
    const bool passes = candidate.kind == HitKind::Actor
                            ? (userFlags & filter.userFlags) != 0
                            : (candidate.contents & filter.contents) != 0 &&
                                  ((filter.collide & collide::noSubModels) == 0 || candidate.kind == HitKind::Mesh);
    return passes && (collide & filter.collide) != 0 && (filter.accepts == nullptr || (*filter.accepts)(candidate));
}

inline bool CollisionWorld::Object::isAsDrawn(Poses poses) const
{
    return poses.empty() || candidate.entity == noId ||
           std::ranges::find(poses, candidate.entity, &PosedEntity::entity) == poses.end();
}

/// The first hit of a sweep, so far.
struct CollisionWorld::Nearest {
    const Object* object = nullptr;
    Meeting meeting{.entry = 1};

    bool yieldsTo(const Object& other, double entry) const
    {
        return object == nullptr || entry < meeting.entry ||
               (entry == meeting.entry && other.candidate.object() < object->candidate.object());
    }
    /// False when the sweep starts inside something that comes before it.
    bool mayYieldTo(const Object& other) const { return yieldsTo(other, -1); }
    /// The fraction of the move beyond which nothing matters.
    double limit() const { return std::max(meeting.entry, 0.0); }
};

} // namespace brushwalk
