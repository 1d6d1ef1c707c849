#pragma once

#include "runtime/collision/Collider.h"
#include "runtime/collision/SpatialIndex.h"
#include "runtime/collision/Vicinity.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// Answers queries about a map's brushes, patches and actors. An answer depends on the map alone, not on the edits that
/// led to it: of equally near hits, the lowest id wins. Queries change nothing, so threads may share a world.
///
/// Each query takes the `poses` of the entities that have moved; without them, all is in its authored pose.
class CollisionWorld {
public:
    /// The widest vector instructions that a world may use, if the processor has them. Answers are the same to the bit.
    enum class Vectors : std::uint8_t { Baseline, Avx2 };

    explicit CollisionWorld(const Map& map, Vectors widest = Vectors::Avx2);

    /// The vector instructions in use.
    Vectors vectors() const { return m_vectors; }

    /// Brings the touched objects up to date, at a cost that does not depend on the size of the map.
    void update(const Map& map, const Touched& touched);

    /// No other world has the same, nor this one after an update.
    std::uint64_t version() const { return m_version; }

    /// The first thing that the shape hits.
    Trace sweep(const Sweep& query, Poses poses = {}) const { return sweep(query, poses, nullptr); }
    /// As the other `sweep`, but faster if the move stays in the vicinity, which may be null.
    Trace sweep(const Sweep& query, Poses poses, const Vicinity* vicinity) const;
    /// Makes the vicinity cover the region. If it does not yet, it is rebuilt with the slack on every side.
    void cover(const Bounds& region, double slack, Vicinity& vicinity) const;

    /// Whether the box, placed at the position, is inside anything that the filter lets through.
    bool overlaps(const Vec3& position, const Bounds& box, const Filter& filter = {}, Poses poses = {}) const
    {
        return sweep({position, position, box, filter}, poses).startSolid;
    }

    /// Everything that the shape is inside at some point of its move, by rising id. With `to` at `from`, all that it
    /// overlaps.
    std::vector<Candidate> allAlong(const Sweep& query, Poses poses = {}) const;
    /// The union of the contents of `allAlong`.
    Contents contentsAlong(const Sweep& query, Poses poses = {}) const { return contentsAlong(query, poses, nullptr); }
    Contents contentsAlong(const Sweep& query, Poses poses, const Vicinity* vicinity) const;
    /// What the shape passes through because its filter leaves it out, by rising id.
    std::vector<Candidate> ignoredAlong(const Sweep& query, Poses poses = {}) const;

    /// The contents of every brush around the point. A surface is outside; a seam between two brushes is inside.
    Contents contentsAt(const Vec3& point, Collide collide = collide::all, Poses poses = {}) const;

    /// Where the shape meets one brush, patch or actor, whatever else is in the way and whatever the filter.
    std::optional<Meeting> meetingWith(Id id, const Sweep& query, Poses poses = {}) const;
    /// As `meetingWith`, with the exit too, for each convex piece: a patch can be entered many times.
    std::vector<Crossing> crossingsOf(Id id, const Sweep& query, Poses poses = {}) const;

    /// Whether a query with this filter can hit the brush, patch or actor.
    bool answers(Id id, const Filter& filter) const;

    /// The bounds of all that can be hit, in its authored pose, to the precision of a float.
    Bounds bounds() const { return m_objects.bounds(); }

private:
    /// A sweep reads only its first two cache lines, unless it is a patch or an actor of spheres.
    struct alignas(64) Object {
        Object() = default;
        Object(const Candidate& what, Collide flags, std::uint32_t actorFlags, Collider&& shape);

        Candidate candidate;
        std::uint32_t userFlags = 0;
        std::uint8_t collide = 0;
        bool isHull = false;
        Collider collider;
        Id id = noId;
        Bounds bounds;

        Tags tags() const;
        bool answers(const Filter& filter) const;
        /// Whether the object is in its authored pose, which is where the tree has it.
        bool isAsDrawn(Poses poses) const;
    };
    struct Nearest;
    struct Ownership;
    /// The objects that move with one entity.
    struct Assembly {
        static constexpr std::size_t width = 8;

        /// Slots of `m_objects`, by rising id.
        std::vector<std::int32_t> objects;
        /// Of the objects, in the same order.
        std::vector<BoxRows<width>> boxes;
        Tags tags = 0;
        Bounds bounds = Bounds::none();
        /// Its objects are all brushes, so a query can be moved in place of them.
        bool isOfBrushes = true;
    };

    static std::optional<Object> objectFor(const Map& map, Id id);
    static std::optional<Object> objectFor(const Brush& brush, const Ownership& ownership);
    static std::optional<Object> objectFor(const Map& map, const Patch& patch);
    static std::optional<Object> objectFor(const Map& map, const Entity& entity);
    static std::vector<Object> objectsOf(const Map& map);
    void assemble(const Map& map, Id entity);
    /// Calls `visit(object, meeting)`, which returns the fraction of the move beyond which nothing matters.
    /// With `Answering` false it visits the objects that the filter leaves out.
    template <bool Answering, typename Visit>
    void forEachDrawnMeeting(const Sweep& query, Poses poses, const Visit& visit) const;
    /// Visits likewise the objects that have moved from where the tree has them.
    template <bool Answering, typename Visit>
    void forEachPosedMeeting(const Sweep& query, Poses poses, const Visit& visit) const;
    template <bool Answering, typename Visit>
    void forEachMeetingWith(const Assembly& assembly, const Pose& pose, const Sweep& query, const Visit& visit) const;
    /// Calls `visit(assembly, pose)` for each that has moved, has one of the tags, and may be in the query's way.
    template <typename Visit>
    void forEachAssembly(const Sweep& query, Tags wanted, Poses poses, const Visit& visit) const;
    /// Keeps the meeting if it is a hit, and the nearest so far.
    void consider(const Object& object, const Meeting& meeting, const Sweep& query, Poses poses,
                  Nearest& nearest) const;
    // These stand in for `forEachDrawnMeeting` with AVX2, for boxes and rays.
    template <bool IsRay>
    void findNearestWide(const Sweep& query, Poses poses, const Vicinity* vicinity, Nearest& nearest) const;
    /// For a box, and an assembly of brushes whose pose is not turned.
    void findNearestWide(const Sweep& query, const Assembly& assembly, const Pose& pose, Nearest& nearest) const;
    Contents drawnContentsWide(const Sweep& query, Poses poses, const Vicinity* vicinity) const;
    void fillWide(Vicinity& vicinity) const;
    template <bool Answering>
    std::vector<Candidate> candidatesAlong(const Sweep& query, Poses poses) const;
    bool runsInSeam(const Sweep& ray, Poses poses, const Meeting& meeting) const;

    SpatialIndex<Object> m_objects;
    std::unordered_map<Id, Assembly> m_assemblies;
    Vectors m_vectors;
    /// Unique to this state of this world, so that a stale Vicinity is detected.
    std::uint64_t m_version;
};

} // namespace brushwalk
