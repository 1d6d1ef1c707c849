#include "runtime/collision/Collider.h"

#include "runtime/collision/PatchCollider.h"
#include "runtime/collision/RoundSweep.h"

namespace brushwalk {

Collider::Collider(const BrushShape& shape) : m_hull(*shape.solid()), m_bounds(shape.solid()->bounds()), m_brush(shape)
{
}

Collider::Collider(const ActorShape& actor)
    : m_hull(actor.boundsAfter()), m_bounds(m_hull.bounds()), m_actor(std::make_shared<const ActorShape>(actor))
{
}

Collider::Collider(const PatchSurface& surface)
    : m_bounds(surface.bounds), m_patch(std::make_shared<const PatchCollider>(surface))
{
}

std::optional<Meeting> Collider::meet(const Sweep& query) const
{
    if (m_patch) {
        return m_patch->meet(query, {});
    }
    if (m_actor && !m_actor->spheres.empty()) {
        return meetSpheres(query, {});
    }
    if (query.isSphere()) {
        return m_brush ? meetSphereWithSolid(query.from, query.to, query.radius, *m_brush->solid())
                       : meetRoundedBox(query, m_bounds, 0);
    }
    const std::optional<Hull::Passage> passage =
        query.box.min == query.box.max ? m_hull.passageOfRay(query.from + query.box.min, query.to + query.box.min)
                                       : m_hull.passageOfBox(query.from, query.to, query.box);
    if (!passage) {
        return std::nullopt;
    }
    return Meeting{
        passage->entry, passage->height, passage->approach, m_hull.planeOf(passage->side), m_hull.faceOf(passage->side),
        passage->grazes};
}

std::optional<Meeting> Collider::meet(const Sweep& query, const Pose& pose) const
{
    if (m_patch) {
        return m_patch->meet(query, pose);
    }
    if (m_actor && !m_actor->spheres.empty()) {
        return meetSpheres(query, pose);
    }
    if (!m_brush) {
        return Collider(m_actor ? m_actor->boundsAfter(pose) : pose.apply(m_bounds)).meet(query);
    }
    if (pose.isTurned() && !query.isSphere()) {
        // The box keeps to the world's axes, so it cannot be taken into the brush's frame.
        Plane plane;
        int face = noFace;
        const std::optional<Hull::Passage> passage =
            Hull::passageThroughTurned(*m_brush->solid(), pose, query, plane, face);
        return passage ? std::optional(Meeting{passage->entry, passage->height, passage->approach, plane, face})
                       : std::nullopt;
    }
    std::optional<Meeting> meeting =
        meet({.from = pose.undo(query.from), .to = pose.undo(query.to), .box = query.box, .radius = query.radius});
    if (meeting) {
        meeting->plane = pose.apply(meeting->plane);
    }
    return meeting;
}

std::vector<Crossing> Collider::crossings(const Sweep& query, const Pose& pose) const
{
    if (m_patch) {
        return m_patch->crossings(query, pose);
    }
    const auto meetPosed = [&](const Sweep& way) { return pose.isAtRest() ? meet(way) : meet(way, pose); };
    const std::optional<Meeting> in = meetPosed(query);
    const std::optional<Meeting> out = in ? meetPosed(query.reversed()) : std::nullopt;
    return out ? std::vector{Crossing{*in, *out}} : std::vector<Crossing>();
}

std::optional<Meeting> Collider::meetSpheres(const Sweep& query, const Pose& pose) const
{
    std::optional<Meeting> first;
    for (const Sphere& sphere : m_actor->spheres) {
        const Vec3 center = pose.apply(m_actor->stance.apply(sphere.center));
        const std::optional<Meeting> meeting = meetRoundedBox(query, {center, center}, sphere.radius);
        if (meeting && (!first || meeting->entry < first->entry)) {
            first = meeting;
        }
    }
    return first;
}

} // namespace brushwalk
