#include "runtime/collision/Hull.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {
namespace {

/// A bevel this near a plane that the hull has would only steal its hits: edges are rounded more than faces are.
constexpr double sameBevel = 1e-6;

int axialSideNearest(const Vec3& normal)
{
    const int axis = dominantAxis(normal);
    return 2 * axis + (normal[axis] > 0 ? 1 : 0);
}

bool isNearlyAxial(const Vec3& normal)
{
    return glm::length(glm::abs(normal) - axisVector(dominantAxis(normal))) < sameBevel;
}

/// The least that any point of the box has along the normal.
double lowestAlong(const Vec3& normal, const Bounds& box)
{
    return glm::dot(normal, box.center()) - glm::dot(glm::abs(normal), box.size() * 0.5);
}

/// Narrows the passage by one plane, given the heights above it at both ends. False when the sweep stays outside.
/// Shrinking the hull also settles exact ties as a player expects: the seam between flush brushes is entered last.
template <bool IsRay>
inline bool narrow(Hull::Passage& passage, int side, double start, double end)
{
    const double from = start + tolerance::touching;
    const double to = end + tolerance::touching;
    if (from >= 0 && to >= 0) {
        passage.grazes = IsRay && std::max(start, end) <= tolerance::touching;
        return passage.grazes;
    }
    const double crossing = from >= 0 || to >= 0 ? from / (from - to) : 0;
    if (from >= 0 ? crossing > passage.entry : passage.entry < 0 && start > passage.height) {
        passage.entry = from >= 0 ? crossing : -1;
        passage.side = side;
        passage.height = start;
        passage.approach = start - end;
    }
    if (to >= 0) {
        passage.exit = std::min(passage.exit, crossing);
    }
    return true;
}

template <bool IsRay>
inline bool narrowByBounds(Hull::Passage& passage, const Bounds& solid, const Bounds& start, const Bounds& end)
{
    for (int axis = 0; axis < 3; ++axis) {
        if (!narrow<IsRay>(passage, 2 * axis, solid.min[axis] - start.max[axis], solid.min[axis] - end.max[axis]) ||
            !narrow<IsRay>(passage, 2 * axis + 1, start.min[axis] - solid.max[axis], end.min[axis] - solid.max[axis])) {
            return false;
        }
    }
    return passage.entry <= passage.exit;
}

} // namespace

Hull::Hull(const ConvexSolid& solid) : m_bounds(solid.bounds())
{
    for (const ConvexSolid::Side& side : solid.sides()) {
        if (isNearlyAxial(side.plane.normal)) {
            m_axialFaces[axialSideNearest(side.plane.normal)] = side.face;
        }
        if (side.plane.isAxial()) {
            // The plane is the truth; the bounds come from corners, which are welded.
            const int axis = dominantAxis(side.plane.normal);
            (side.plane.normal[axis] > 0 ? m_bounds.max : m_bounds.min)[axis] =
                side.plane.normal[axis] * side.plane.distance;
        } else {
            m_slanted.push_back({side.plane, side.face});
        }
    }
    if (m_slanted.empty()) {
        return;
    }
    for (const ConvexSolid::Edge& edge : solid.edges()) {
        const Vec3& start = solid.vertices()[edge.vertices[0]];
        const Vec3 along = glm::normalize(solid.vertices()[edge.vertices[1]] - start);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 across = glm::cross(along, axisVector(axis));
            if (const double length = glm::length(across); length > sameBevel) {
                addEdgeBevel(solid, start, across / length);
                addEdgeBevel(solid, start, across / -length);
            }
        }
    }
}

void Hull::addEdgeBevel(const ConvexSolid& solid, const Vec3& edgePoint, const Vec3& normal)
{
    if (isNearlyAxial(normal)) {
        return;
    }
    const double edgeDistance = glm::dot(normal, edgePoint);
    double distance = edgeDistance;
    for (const Vec3& vertex : solid.vertices()) {
        distance = std::max(distance, glm::dot(normal, vertex));
        if (distance > edgeDistance + 10 * tolerance::weld) {
            return;
        }
    }
    if (std::ranges::none_of(
            m_slanted, [&](const Slanted& held) { return glm::length(held.plane.normal - normal) < sameBevel; })) {
        m_slanted.push_back({{normal + 0.0, distance}});
    }
}

std::optional<Hull::Passage> Hull::passageOfBox(const Vec3& from, const Vec3& to, const Bounds& box) const
{
    Passage passage;
    if (!narrowByBounds<false>(passage, m_bounds, box.moved(from), box.moved(to))) {
        return std::nullopt;
    }
    int side = 6;
    for (const Slanted& slanted : m_slanted) {
        const Plane& plane = slanted.plane;
        const double lowest = lowestAlong(plane.normal, box);
        if (!narrow<false>(passage, side++, plane.heightOf(from) + lowest, plane.heightOf(to) + lowest)) {
            return std::nullopt;
        }
    }
    return passage.entry <= passage.exit ? std::optional(passage) : std::nullopt;
}

std::optional<Hull::Passage> Hull::passageOfRay(const Vec3& from, const Vec3& to) const
{
    Passage passage;
    if (!narrowByBounds<true>(passage, m_bounds, {from, from}, {to, to})) {
        return std::nullopt;
    }
    int side = 6;
    for (const Slanted& slanted : m_slanted) {
        if (slanted.face == noFace) {
            break;
        }
        if (!narrow<true>(passage, side++, slanted.plane.heightOf(from), slanted.plane.heightOf(to))) {
            return std::nullopt;
        }
    }
    return passage.entry <= passage.exit ? std::optional(passage) : std::nullopt;
}

std::optional<Hull::Passage> Hull::passageThroughTurned(const ConvexSolid& solid, const Pose& pose, const Sweep& query,
                                                        Plane& plane, int& face)
{
    Passage passage;
    int count = 0;
    const auto narrowBy = [&](const Plane& candidate, int candidateFace) {
        const double lowest = lowestAlong(candidate.normal, query.box);
        const bool meets = narrow<false>(passage, ++count, candidate.heightOf(query.from) + lowest,
                                         candidate.heightOf(query.to) + lowest);
        if (passage.side == count) {
            plane = candidate;
            face = candidateFace;
        }
        return meets;
    };
    // A bevel that is as good as a face would steal that face's hits.
    std::array<bool, 6> hasAxialFace{};
    for (const ConvexSolid::Side& side : solid.sides()) {
        const Plane turned = pose.apply(side.plane);
        hasAxialFace.at(axialSideNearest(turned.normal)) |= isNearlyAxial(turned.normal);
        if (!narrowBy(turned, side.face)) {
            return std::nullopt;
        }
    }
    Bounds bounds = Bounds::none();
    for (const Vec3& vertex : solid.vertices()) {
        bounds.include(pose.apply(vertex));
    }
    for (const Plane& bevel : planesOf(bounds)) {
        if (!hasAxialFace.at(axialSideNearest(bevel.normal)) && !narrowBy(bevel, noFace)) {
            return std::nullopt;
        }
    }
    for (const ConvexSolid::Edge& edge : solid.edges()) {
        const Vec3 first = pose.turn * solid.sides()[edge.sides[0]].plane.normal;
        const Vec3 second = pose.turn * solid.sides()[edge.sides[1]].plane.normal;
        for (int axis = 0; axis < 3; ++axis) {
            // An edge has a bevel along an axis only where it is on the solid's outline, seen down that axis.
            if (std::min(first[axis], second[axis]) > -sameBevel || std::max(first[axis], second[axis]) < sameBevel) {
                continue;
            }
            const Vec3 normal = glm::normalize(first * std::abs(second[axis]) + second * std::abs(first[axis]));
            const Vec3 point = pose.apply(solid.vertices()[edge.vertices[0]]);
            if (!isNearlyAxial(normal) && !narrowBy({normal, glm::dot(normal, point)}, noFace)) {
                return std::nullopt;
            }
        }
    }
    return passage.entry <= passage.exit ? std::optional(passage) : std::nullopt;
}

} // namespace brushwalk
