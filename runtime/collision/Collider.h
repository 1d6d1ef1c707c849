#pragma once

#include "runtime/collision/Hull.h"
#include "runtime/collision/Meeting.h"
#include "runtime/map/Brush.h"
#include "runtime/map/Properties.h"

namespace brushwalk {

class PatchCollider;
struct PatchSurface;

/// One brush, patch, actor or plain box, ready to be swept against.
class Collider {
public:
    Collider() = default;
    /// The shape must have a solid.
    explicit Collider(const BrushShape& shape);
    explicit Collider(const ActorShape& actor);
    /// The surface must have a triangle.
    explicit Collider(const PatchSurface& surface);
    explicit Collider(const Bounds& box) : m_hull(box), m_bounds(box) {}

    /// The bounds in the authored pose.
    const Bounds& bounds() const { return m_bounds; }
    /// Whether boxes and rays meet it as its `hull`, which a patch and an actor of spheres are not.
    bool isHull() const { return !m_patch && (!m_actor || m_actor->spheres.empty()); }
    const Hull& hull() const { return m_hull; }

    /// The query's filter and skin are not looked at.
    std::optional<Meeting> meet(const Sweep& query) const;
    std::optional<Meeting> meet(const Sweep& query, const Pose& pose) const;
    /// One for each triangle of a patch that is met. Anything else counts as one piece.
    std::vector<Crossing> crossings(const Sweep& query, const Pose& pose = {}) const;

    /// That of a patch or an actor equals only its copies.
    bool operator==(const Collider&) const = default;

private:
    std::optional<Meeting> meetSpheres(const Sweep& query, const Pose& pose) const;

    /// Declared first, since most queries read nothing else.
    Hull m_hull;
    Bounds m_bounds;
    /// At most one of these is set.
    std::optional<BrushShape> m_brush;
    std::shared_ptr<const ActorShape> m_actor;
    std::shared_ptr<const PatchCollider> m_patch;
};

} // namespace brushwalk
