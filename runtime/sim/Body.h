#pragma once

#include "runtime/collision/CollisionWorld.h"

namespace brushwalk {

/// A sweep that a body made, and its result.
struct SweepRecord {
    /// Without its filter's callback.
    Sweep query;
    Trace trace;
};

/// A tiny box in place of a point, so that the seam between two brushes of liquid counts as liquid.
inline const Bounds droplet = Bounds::around(Vec3{0}, 1.0 / 64);

/// The poses that can matter to a query which stays in the region. It only saves time.
struct ClosePoses {
    Bounds region = Bounds::none();
    std::vector<PosedEntity> poses;
};

/// What the latest sweeps of a body have shown, so that the next tick need not ask again. It only saves time.
struct Foothold {
    /// Where the box fits.
    std::optional<Vec3> freeAt;
    /// Level ground that the box rests on, at its `impact`.
    std::optional<Trace> ground;
};

/// The player's box or sphere in a world, with the collision queries that moving it needs.
class Body {
public:
    /// `poses` are those of the movers that are near, and may change while the body exists. Sweeps use the vicinity and
    /// the close poses in place of the whole world, and are added to the log. Each may be null.
    Body(const CollisionWorld& world, const Player& player, const std::vector<PosedEntity>* poses = nullptr,
         bool crouched = false, const Vicinity* vicinity = nullptr, std::vector<SweepRecord>* log = nullptr,
         const ClosePoses* close = nullptr);

    const Player& player() const { return m_player; }
    const CollisionWorld& world() const { return m_world; }
    Poses poses() const { return m_poses != nullptr ? Poses(*m_poses) : Poses(); }
    /// The box relative to the body's position.
    const Bounds& box() const { return m_box; }
    double eyeHeight() const;
    Filter filter() const { return {m_player.contents, m_player.collide, m_player.userFlags, m_accepts}; }
    bool isBlockedBy(Id id) const { return m_world.answers(id, filter()); }

    /// From now on it keeps what it learns in the foothold, which must be of this box among these poses.
    void remember(Foothold& foothold) { m_foothold = &foothold; }
    Body withCrouch(bool crouched) const { return {m_world, m_player, m_poses, crouched, m_vicinity, m_log, m_close}; }
    /// A body that meets only what the callback, which must outlive it, accepts.
    Body meetingOnly(const FilterCallback& accepts) const;

    /// The body's own shape and filter on this move, grown by the margin.
    Sweep query(const Vec3& from, const Vec3& move, double margin = 0) const;
    /// Any query, among the movers near the body.
    Trace trace(const Sweep& query) const;
    /// As `trace`, but not logged, since it is about a liquid or the camera and not where the body can go.
    Trace probe(const Sweep& query) const { return m_world.sweep(query, posesFor(query), m_vicinity); }
    Trace sweep(const Vec3& from, const Vec3& move, double skin = tolerance::skin) const;
    /// A sweep that goes around a lip thinner than the skin, such as the end of a wall that is flush with its neighbour
    /// only to a few decimals. A lip underfoot is left to be stepped on.
    Trace glide(const Vec3& from, const Vec3& move) const;
    /// Those of the `wanted` contents that the query passes through, whether they block the body or not.
    Contents contentsAlong(Sweep query, Contents wanted) const;
    bool fitsAt(const Vec3& feet) const { return !sweep(feet, Vec3{0}).startSolid; }
    bool canStandOn(const Vec3& normal) const;

    /// The walkable ground no further than `drop` below the feet. Its `impact` is where the feet come to rest.
    std::optional<Trace> groundBelow(const Vec3& feet, double drop) const;

    /// The hit on walkable ground, with its `impact` moved to where the feet come to rest.
    Trace restingOn(Trace ground) const;

    /// The nearest place found where the box fits, looking up first and no further than twice the box's own size.
    std::optional<Vec3> freeSpaceNear(const Vec3& feet) const;

private:
    Poses posesFor(const Sweep& query) const;

    const CollisionWorld& m_world;
    const Player& m_player;
    const std::vector<PosedEntity>* m_poses;
    const FilterCallback* m_accepts = nullptr;
    const Vicinity* m_vicinity;
    std::vector<SweepRecord>* m_log;
    Foothold* m_foothold = nullptr;
    const ClosePoses* m_close;
    Bounds m_box;
};

} // namespace brushwalk
