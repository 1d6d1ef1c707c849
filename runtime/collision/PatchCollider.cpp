#include "runtime/collision/PatchCollider.h"

#include "runtime/collision/RoundSweep.h"

namespace brushwalk {
namespace {

/// The move in the frame of the patch's authored pose.
BoxProbe probeFor(const Sweep& query, const Pose& pose)
{
    const Bounds box = query.isSphere() ? Bounds::around(Vec3{0}, query.radius) : query.box;
    return {pose.undo(query.from), pose.undo(query.to), Pose{.turn = glm::conjugate(pose.turn)}.apply(box)};
}

} // namespace

PatchCollider::PatchCollider(const PatchSurface& surface)
{
    std::vector<BoundsTree::Leaf> leaves;
    for (const auto& [a, b, c] : surface.triangles) {
        const Triangle& triangle = m_triangles.emplace_back(
            Triangle{surface.vertices[a].position, surface.vertices[b].position, surface.vertices[c].position});
        Bounds bounds = Bounds::between(triangle[0], triangle[1]);
        bounds.include(triangle[2]);
        leaves.push_back({static_cast<std::int32_t>(leaves.size()), bounds});
    }
    m_tree = BoundsTree(leaves);
}

std::optional<Meeting> PatchCollider::meet(const Sweep& query, const Pose& pose) const
{
    std::optional<Meeting> first;
    std::tuple<double, double, std::int32_t> best;
    m_tree.sweep(probeFor(query, pose), [&](std::int32_t triangle) {
        if (const std::optional<Meeting> meeting = meet(triangle, query, pose)) {
            if (const std::tuple rank(meeting->entry, meeting->height, triangle); !first || rank < best) {
                first = meeting;
                best = rank;
            }
        }
        return first ? std::max(first->entry, 0.0) : 1.0;
    });
    return first;
}

std::vector<Crossing> PatchCollider::crossings(const Sweep& query, const Pose& pose) const
{
    std::vector<Crossing> found;
    m_tree.sweep(probeFor(query, pose), [&](std::int32_t triangle) {
        const std::optional<Meeting> in = meet(triangle, query, pose);
        if (const std::optional<Meeting> out = in ? meet(triangle, query.reversed(), pose) : std::nullopt) {
            found.push_back({*in, *out});
        }
        return 1.0;
    });
    return found;
}

std::optional<Meeting> PatchCollider::meet(std::int32_t triangle, const Sweep& query, const Pose& pose) const
{
    const auto& [a, b, c] = m_triangles[triangle];
    const Triangle posed{pose.apply(a), pose.apply(b), pose.apply(c)};
    return query.isSphere() ? meetSphereWithTriangle(query.from, query.to, query.radius, posed)
                            : meetBoxWithTriangle(query.from, query.to, query.box, posed);
}

} // namespace brushwalk
