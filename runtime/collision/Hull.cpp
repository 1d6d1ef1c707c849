#include "runtime/collision/Hull.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {
namespace {

int axialSideNearest(const Vec3& normal)
{
    const int axis = dominantAxis(normal);
    return 2 * axis + (normal[axis] > 0 ? 1 : 0);
}

bool isNearlyAxial(const Vec3& normal)
{
    const double largest = largestComponent(glm::abs(normal));
    return largest == 1 || (largest > 1 - tolerance::sameBevel &&
                            glm::length(glm::abs(normal) - axisVector(dominantAxis(normal))) < tolerance::sameBevel);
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

struct Slanted {
    Plane plane;
    int face = noFace;
};

bool isSameDirection(const Vec3& a, const Vec3& b)
{
    return glm::dot(a - b, a - b) < 4 * tolerance::sameBevel * tolerance::sameBevel &&
           glm::length(a - b) < tolerance::sameBevel;
}

/// Adds the plane through the edge, facing either way along the normal, if all of the solid lies behind it.
void addEdgeBevels(const ConvexSolid& solid, const Vec3& edgePoint, const Vec3& normal, std::vector<Slanted>& planes)
{
    const double edgeDistance = glm::dot(normal, edgePoint);
    double highest = edgeDistance;
    double lowest = edgeDistance;
    for (const Vec3& vertex : solid.vertices()) {
        const double distance = glm::dot(normal, vertex);
        highest = std::max(highest, distance);
        lowest = std::min(lowest, distance);
    }
    const auto add = [&](const Vec3& outwards, double edge, double distance) {
        if (distance <= edge + 10 * tolerance::weld &&
            std::ranges::none_of(planes,
                                 [&](const Slanted& held) { return isSameDirection(held.plane.normal, outwards); }) &&
            !isNearlyAxial(outwards)) {
            planes.push_back({{outwards + 0.0, distance}});
        }
    };
    add(normal, edgeDistance, highest);
    const double backDistance = glm::dot(-normal, edgePoint);
    add(-normal, backDistance, std::max(backDistance, -lowest));
}

void addEdgeBevels(const ConvexSolid& solid, std::vector<Slanted>& planes)
{
    for (const ConvexSolid::Edge& edge : solid.edges()) {
        const Vec3& start = solid.vertices()[edge.vertices[0]];
        const Vec3 whole = solid.vertices()[edge.vertices[1]] - start;
        // A bevel is axial unless the edge leans along both of the other axes.
        const std::array leans{whole.y != 0 && whole.z != 0, whole.z != 0 && whole.x != 0,
                               whole.x != 0 && whole.y != 0};
        if (!leans[0] && !leans[1] && !leans[2]) {
            continue;
        }
        const Vec3 along = glm::normalize(whole);
        for (int axis = 0; axis < 3; ++axis) {
            if (!leans[axis]) {
                continue;
            }
            const Vec3 across = glm::cross(along, axisVector(axis));
            if (const double length = glm::length(across); length > tolerance::sameBevel) {
                addEdgeBevels(solid, start, across / length, planes);
            }
        }
    }
}

} // namespace

Hull::Hull(const ConvexSolid& solid) : m_bounds(solid.bounds())
{
    thread_local std::vector<Slanted> planes;
    planes.clear();
    for (const ConvexSolid::Side& side : solid.sides()) {
        if (isNearlyAxial(side.plane.normal)) {
            m_axialFaces[axialSideNearest(side.plane.normal)] = static_cast<std::int16_t>(side.face);
        }
        if (side.plane.isAxial()) {
            // The plane is exact, while the bounds come from welded corners.
            const int axis = dominantAxis(side.plane.normal);
            (side.plane.normal[axis] > 0 ? m_bounds.max : m_bounds.min)[axis] =
                side.plane.normal[axis] * side.plane.distance;
        } else {
            planes.push_back({side.plane, side.face});
        }
    }
    if (planes.empty()) {
        return;
    }
    m_slantedFaceCount = static_cast<std::uint16_t>(planes.size());
    addEdgeBevels(solid, planes);
    m_slantedCount = static_cast<std::uint16_t>(planes.size());
    m_slanted.resize((planes.size() + 3) / 4);
    for (std::size_t index = 0; index < planes.size(); ++index) {
        Quartet& four = m_slanted[index / 4];
        for (int axis = 0; axis < 3; ++axis) {
            four.normals[axis][index % 4] = planes[index].plane.normal[axis];
        }
        four.distances[index % 4] = planes[index].plane.distance;
        four.faces[index % 4] = static_cast<std::int16_t>(planes[index].face);
    }
}

[[gnu::flatten]] std::optional<Hull::Passage> Hull::passageOfBox(const Vec3& from, const Vec3& to,
                                                                 const Bounds& box) const
{
    Passage passage;
    if (!narrowByBounds<false>(passage, m_bounds, box.moved(from), box.moved(to))) {
        return std::nullopt;
    }
    const Vec3 center = box.center();
    const Vec3 half = box.size() * 0.5;
    for (int side = 6; side < 6 + m_slantedCount; ++side) {
        const Plane plane = planeOf(side);
        const double lowest = glm::dot(plane.normal, center) - glm::dot(glm::abs(plane.normal), half);
        if (!narrow<false>(passage, side, plane.heightOf(from) + lowest, plane.heightOf(to) + lowest)) {
            return std::nullopt;
        }
    }
    return passage.entry <= passage.exit ? std::optional(passage) : std::nullopt;
}

[[gnu::flatten]] std::optional<Hull::Passage> Hull::passageOfRay(const Vec3& from, const Vec3& to) const
{
    Passage passage;
    if (!narrowByBounds<true>(passage, m_bounds, {from, from}, {to, to})) {
        return std::nullopt;
    }
    for (int side = 6; side < 6 + m_slantedFaceCount; ++side) {
        const Plane plane = planeOf(side);
        if (!narrow<true>(passage, side, plane.heightOf(from), plane.heightOf(to))) {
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
            if (std::min(first[axis], second[axis]) > -tolerance::sameBevel ||
                std::max(first[axis], second[axis]) < tolerance::sameBevel) {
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
