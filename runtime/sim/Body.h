#pragma once

#include "runtime/collision/CollisionWorld.h"

namespace brushwalk {

/// The player's box in a world: the questions that moving it asks.
class Body {
public:
    Body(const CollisionWorld& world, const Player& player);

    const Player& player() const { return m_player; }
    const CollisionWorld& world() const { return m_world; }
    Filter filter() const { return {m_player.contents, m_player.collide, m_player.userFlags}; }
    bool isBlockedBy(Id id) const { return m_world.answers(id, filter()); }

    Trace sweep(const Vec3& from, const Vec3& move, double skin = tolerance::skin) const
    {
        return m_world.sweep({from, from + move, m_player.box(), filter(), skin});
    }
    bool fitsAt(const Vec3& feet) const { return !m_world.overlaps(feet, m_player.box(), filter()); }
    bool canStandOn(const Vec3& normal) const { return normal.y >= m_leastGroundNormalY; }

    /// The walkable ground no further than `drop` below the feet. Its `impact` is where the feet come to rest.
    std::optional<Trace> groundBelow(const Vec3& feet, double drop) const;

    /// The hit on walkable ground, with its `impact` moved to where the feet come to rest.
    Trace restingOn(Trace ground) const;

    /// The nearest place found where the box fits, looking up first and no further than twice the box's own size.
    std::optional<Vec3> freeSpaceNear(const Vec3& feet) const;

private:
    const CollisionWorld& m_world;
    const Player& m_player;
    double m_leastGroundNormalY;
};

} // namespace brushwalk
