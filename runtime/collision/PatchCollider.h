#pragma once

#include "runtime/collision/BoundsTree.h"
#include "runtime/collision/TriangleSweep.h"
#include "runtime/map/PatchSurface.h"

namespace brushwalk {

/// The triangles of a patch, ready to be swept against. It has two sides and no inside.
class PatchCollider {
public:
    explicit PatchCollider(const PatchSurface& surface);

    /// The first triangle met or, of those that the shape starts in, the one that it is deepest in.
    std::optional<Meeting> meet(const Sweep& query, const Pose& pose) const;
    /// One for each triangle met.
    std::vector<Crossing> crossings(const Sweep& query, const Pose& pose) const;

private:
    std::optional<Meeting> meet(std::int32_t triangle, const Sweep& query, const Pose& pose) const;

    std::vector<Triangle> m_triangles;
    BoundsTree m_tree;
};

} // namespace brushwalk
