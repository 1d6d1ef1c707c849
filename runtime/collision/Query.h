#pragma once

#include "runtime/geometry/Plane.h"
#include "runtime/map/Flags.h"
#include "runtime/map/Id.h"

namespace brushwalk {

/// What a query can hit.
struct Filter {
    /// A brush needs one of these contents. Actors have none and are not filtered by it.
    Contents contents = contents::blocking;
    Collide collide = collide::all;
    /// An actor needs one of these bits.
    std::uint32_t userFlags = allUserFlags;
};

/// A box moved along a line. With the default box it is a ray.
struct Sweep {
    Vec3 from{0};
    Vec3 to{0};
    /// Relative to the moving point.
    Bounds box;
    Filter filter;
    /// How far short of contact to stop, along the normal. It has no say in whether or what the sweep hits.
    double skin = tolerance::skin;
};

enum class HitKind : std::uint8_t { Mesh, Model, Actor };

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
    /// From the stopped box to the plane: the skin, or less if it started nearer. Negative after `startSolid`.
    double gap = 0;
    HitKind kind = HitKind::Mesh;
    Id brush = noId;
    Id entity = noId;
    /// An index into the brush's faces; `noFace` on an edge, a corner or an actor.
    int face = noFace;
    Contents contents = 0;
};

} // namespace brushwalk
