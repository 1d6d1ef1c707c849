#pragma once

#include "runtime/collision/Hull.h"
#include "runtime/collision/SpatialIndex.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// Answers sweeps against a map's brushes and actors. An answer depends on the map alone, not on the edits that led
/// to it: of equally near hits, the lowest id wins.
class CollisionWorld {
public:
    explicit CollisionWorld(const Map& map);

    /// Brings the touched objects up to date, at a cost that does not depend on the size of the map.
    void update(const Map& map, const Touched& touched);

    Trace sweep(const Sweep& query) const;

    /// Whether the box, placed at the position, is inside anything that the filter lets through.
    bool overlaps(const Vec3& position, const Bounds& box, const Filter& filter = {}) const
    {
        return sweep({position, position, box, filter}).startSolid;
    }

    /// Whether a query with this filter can hit the brush or actor.
    bool answers(Id id, const Filter& filter) const;

    /// The contents of every brush around the point. A surface is outside; a seam between two brushes is inside.
    Contents contentsAt(const Vec3& point, Collide collide = collide::all) const;

private:
    struct Collider {
        Id id = noId;
        Id entity = noId;
        HitKind kind = HitKind::Mesh;
        Contents contents = 0;
        Collide collide = 0;
        std::uint32_t userFlags = 0;
        Bounds bounds;
        Hull hull;

        bool answers(const Filter& filter) const;
    };

    static std::optional<Collider> colliderFor(const Map& map, Id id);
    static std::vector<Collider> collidersOf(const Map& map);
    Contents contentsStrictlyAt(const Vec3& point, const Filter& filter) const;
    bool runsInSeam(const Vec3& from, const Vec3& to, const Filter& filter, const Hull::Passage& passage) const;

    SpatialIndex<Collider> m_colliders;
};

} // namespace brushwalk
