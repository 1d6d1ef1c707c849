#pragma once

#include "runtime/geometry/Pose.h"
#include "runtime/map/Flags.h"
#include "runtime/map/Id.h"

#include <functional>

namespace brushwalk {

/// A brush or patch of the static world, one of an entity, or an actor.
enum class HitKind : std::uint8_t { Mesh, Model, Actor };

/// Something that a query may hit.
struct Candidate {
    HitKind kind = HitKind::Mesh;
    Id brush = noId;
    Id entity = noId;
    Contents contents = 0;
    /// When set, `brush` is a patch's id.
    bool isPatch = false;
    /// That patch is a tile of terrain.
    bool isTerrain = false;

    /// The brush, or else the actor.
    Id object() const { return brush != noId ? brush : entity; }
};

/// False leaves the candidate out of the query.
using FilterCallback = std::function<bool(const Candidate&)>;

/// What a query can hit.
struct Filter {
    /// A brush needs one of these contents. Actors have none and are not filtered by it.
    Contents contents = contents::blocking;
    Collide collide = collide::all;
    /// An actor needs one of these bits.
    std::uint32_t userFlags = allUserFlags;
    /// Not owned. It is asked about each candidate near the move that the masks let through, in no fixed order and
    /// before its shape is tested.
    const FilterCallback* accepts = nullptr;
};

/// An entity that has moved from its authored pose.
struct PosedEntity {
    Id entity = noId;
    Pose pose;
    /// The entity has been removed from the level.
    bool absent = false;

    bool operator==(const PosedEntity&) const = default;
};

/// Each entity at most once. Those not listed are in their authored pose.
using Poses = std::span<const PosedEntity>;

/// A box or a sphere moved along a line. With neither it is a ray.
struct Sweep {
    Vec3 from{0};
    Vec3 to{0};
    /// Relative to the moving point.
    Bounds box;
    Filter filter;
    /// How far short of contact to stop, along the normal. It does not affect whether or what the sweep hits.
    double skin = tolerance::skin;
    /// Above 0, a sphere around the moving point takes the place of the box.
    double radius = 0;

    /// A smaller sphere could never do more than touch, and is swept as a ray.
    bool isSphere() const { return radius > 2 * tolerance::touching; }
    Sweep reversed() const { return {to, from, box, filter, skin, radius}; }
    /// Around all that the shape passes through.
    Bounds region() const
    {
        const Bounds line = Bounds::between(from, to);
        return isSphere() ? line.grown(radius) : Bounds{line.min + box.min, line.max + box.max};
    }
};

inline constexpr int noFace = -1;

struct Trace {
    bool hit = false;
    /// Implies `hit` and a ratio of 0. Touching is not inside.
    bool startSolid = false;
    /// The fraction of the move at which the moving point stops.
    double ratio = 1;
    /// Where the moving point stops.
    Vec3 impact{0};

    // The rest is set only on a hit.

    /// The plane of the contact, facing the mover. After `startSolid`, the one that is nearest to free space.
    Plane plane;
    /// From the stopped shape to the plane: the skin, or less if it started nearer. Negative after `startSolid`.
    double gap = 0;
    HitKind kind = HitKind::Mesh;
    Id brush = noId;
    Id entity = noId;
    /// An index into the brush's faces; `noFace` on an edge, a corner, a patch or an actor.
    int face = noFace;
    Contents contents = 0;
    /// When set, `brush` is a patch's id.
    bool isPatch = false;
    /// That patch is a tile of terrain.
    bool isTerrain = false;

    /// The brush, or else the actor.
    Id object() const { return brush != noId ? brush : entity; }
};

} // namespace brushwalk
