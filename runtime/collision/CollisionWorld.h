#pragma once

#include "runtime/collision/Collider.h"
#include "runtime/collision/SpatialIndex.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// Answers queries about a map's brushes, patches and actors. An answer depends on the map alone, not on the edits that
/// led to it: of equally near hits, the lowest id wins. Queries change nothing, so threads may share a world.
///
/// Each query takes the `poses` of the entities that have moved; without them, all stands as it was drawn.
class CollisionWorld {
public:
    explicit CollisionWorld(const Map& map);

    /// Brings the touched objects up to date, at a cost that does not depend on the size of the map.
    void update(const Map& map, const Touched& touched);

    /// The first thing that the shape hits.
    Trace sweep(const Sweep& query, Poses poses = {}) const;

    /// Whether the box, placed at the position, is inside anything that the filter lets through.
    bool overlaps(const Vec3& position, const Bounds& box, const Filter& filter = {}, Poses poses = {}) const
    {
        return sweep({position, position, box, filter}, poses).startSolid;
    }

    /// Everything that the shape is inside at some point of its move, by rising id. With `to` at `from`, all that it
    /// overlaps.
    std::vector<Candidate> allAlong(const Sweep& query, Poses poses = {}) const;
    /// The contents of all of those, together.
    Contents contentsAlong(const Sweep& query, Poses poses = {}) const;
    /// What the shape passes through because its filter leaves it out, by rising id.
    std::vector<Candidate> ignoredAlong(const Sweep& query, Poses poses = {}) const;

    /// The contents of every brush around the point. A surface is outside; a seam between two brushes is inside.
    Contents contentsAt(const Vec3& point, Collide collide = collide::all, Poses poses = {}) const;

    /// Where the shape meets one brush, patch or actor, whatever else is in the way and whatever the filter.
    std::optional<Meeting> meetingWith(Id id, const Sweep& query, Poses poses = {}) const;
    /// The same with the way out again, for each convex piece of it: a patch can be entered many times.
    std::vector<Crossing> crossingsOf(Id id, const Sweep& query, Poses poses = {}) const;

    /// Whether a query with this filter can hit the brush, patch or actor.
    bool answers(Id id, const Filter& filter) const;

    /// Around all that can be hit, as it was drawn, to the precision of a float.
    Bounds bounds() const { return m_objects.bounds(); }

private:
    struct Object {
        Id id = noId;
        Candidate candidate;
        Collide collide = 0;
        std::uint32_t userFlags = 0;
        Collider collider;
        Bounds bounds = collider.bounds();

        bool answers(const Filter& filter) const;
    };
    /// The objects that move with one entity.
    struct Assembly {
        std::vector<Id> objects;
        Bounds bounds = Bounds::none();
    };

    static std::optional<Object> objectFor(const Map& map, Id id);
    static std::vector<Object> objectsOf(const Map& map);
    void assemble(const Map& map, Id entity);
    /// Calls `visit(object, meeting)`, which returns the fraction of the move beyond which nothing matters.
    /// With `Answering` false it visits the objects that the filter leaves out.
    template <bool Answering = true, typename Visit>
    void forEachMeeting(const Sweep& query, Poses poses, const Visit& visit) const;
    template <bool Answering>
    std::vector<Candidate> candidatesAlong(const Sweep& query, Poses poses) const;
    bool runsInSeam(const Sweep& ray, Poses poses, const Meeting& meeting) const;

    SpatialIndex<Object> m_objects;
    std::unordered_map<Id, Assembly> m_assemblies;
};

} // namespace brushwalk
