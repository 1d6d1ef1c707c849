#include "editor/modelling/VertexEdits.h"

#include "runtime/map/Aligning.h"
#include "runtime/map/ConvexHull.h"
#include "runtime/map/Solids.h"

#include <algorithm>

namespace brushwalk {
namespace {

constexpr double samePlace = 0.01;

bool isAmong(const Vec3& vertex, std::span<const Vec3> places)
{
    return std::ranges::any_of(places, [&](const Vec3& place) { return isSamePlace(place, vertex); });
}

bool isBuried(const ConvexSolid& solid, const Vec3& point)
{
    return std::ranges::all_of(solid.sides(),
                               [&](const ConvexSolid::Side& side) { return side.plane.heightOf(point) < -samePlace; });
}

/// Whether the move leaves the solid through a face that has no part in the edit, which would turn it inside out.
bool piercesFarSide(const ConvexSolid& solid, std::span<const Vec3> places, const Vec3& from, const Vec3& to)
{
    return std::ranges::any_of(solid.sides(), [&](const ConvexSolid::Side& side) {
        const double before = side.plane.heightOf(from);
        const double after = side.plane.heightOf(to);
        const auto moves = [&](const Vec3& corner) { return isAmong(corner, places); };
        if (before > -samePlace || after < samePlace || std::ranges::any_of(solid.polygonOf(side), moves)) {
            return false;
        }
        return holds(solid, from + (to - from) * (before / (before - after)));
    });
}

/// Corners of a face before a move, and where each is after it.
struct Descent {
    Polygon from;
    Polygon to;
};

/// Those corners of the old face that are corners of the new one, the unmoved first.
Descent descentOf(const Polygon& before, const Polygon& after, std::span<const Vec3> places, const Vec3& offset)
{
    Descent descent;
    for (const bool moves : {false, true}) {
        for (const Vec3& corner : before) {
            const Vec3 landing = moves ? corner + offset : corner;
            if (isAmong(corner, places) == moves && isAmong(landing, after) && !isAmong(landing, descent.to)) {
                descent.from.push_back(corner);
                descent.to.push_back(landing);
            }
        }
    }
    return descent;
}

/// Takes the first three corners to their new places, and the one normal to the other.
Affine stretchOf(const Descent& descent, const Vec3& normalBefore, const Vec3& normalAfter)
{
    const auto frame = [](const Polygon& corners, const Vec3& normal) {
        return Affine{{corners[1] - corners[0], corners[2] - corners[0], normal}, corners[0]};
    };
    return frame(descent.to, normalAfter).after(frame(descent.from, normalBefore).inverse());
}

/// Each face of the hull looks like the old face that it shares the most corners with, however far that has tilted.
Result<BrushShape> withLooksInherited(const BrushShape& hull, const BrushShape& shape, std::span<const Vec3> places,
                                      const Vec3& offset, bool locksUvs)
{
    std::vector<Face> faces = hull.faces();
    for (const ConvexSolid::Side& side : hull.solid()->sides()) {
        const Polygon corners = hull.solid()->polygonOf(side);
        const ConvexSolid::Side* parent = nullptr;
        Descent best;
        for (const ConvexSolid::Side& old : shape.solid()->sides()) {
            Descent descent = descentOf(shape.solid()->polygonOf(old), corners, places, offset);
            if (descent.to.size() >= 3 && descent.to.size() > best.to.size()) {
                parent = &old;
                best = std::move(descent);
            }
        }
        if (parent == nullptr) {
            continue;
        }
        Face face = shape.faces()[parent->face];
        const PlanePoints points = faces[side.face].points;
        if (locksUvs && !face.material.empty() && best.from[2] != best.to[2]) {
            const Affine stretch = stretchOf(best, parent->plane.normal, side.plane.normal);
            face.alignment = carried(alignmentOf(face), stretch, best.from[0]);
            face.points = points;
            dropDefaultAlignment(face);
        }
        faces[side.face] = withPoints(std::move(face), points);
    }
    return faces == hull.faces() ? hull : solidFrom(std::move(faces));
}

} // namespace

bool isSamePlace(const Vec3& a, const Vec3& b)
{
    return glm::length(a - b) < samePlace;
}

bool hasVertexAmong(const BrushShape& shape, std::span<const Vec3> places)
{
    return std::ranges::any_of(shape.solid()->vertices(), [&](const Vec3& vertex) { return isAmong(vertex, places); });
}

Result<BrushShape> withVerticesMoved(const BrushShape& shape, std::span<const Vec3> places, const Vec3& offset,
                                     bool rigid, bool locksUvs)
{
    const ConvexSolid& solid = *shape.solid();
    std::vector<Vec3> points;
    std::vector<Vec3> moved;
    for (const Vec3& vertex : solid.vertices()) {
        (isAmong(vertex, places) ? moved : points).push_back(vertex);
    }
    for (Vec3& vertex : moved) {
        if (piercesFarSide(solid, places, vertex, vertex + offset)) {
            return refusal("would be turned inside out");
        }
        vertex += offset;
    }
    points.insert(points.end(), moved.begin(), moved.end());
    Result<BrushShape> hull = hullOf(points, std::array{shape});
    const auto isLost = [&](const Vec3& point) {
        return isBuried(*hull->solid(), point) ||
               (rigid && isAmong(point, moved) && !isAmong(point, hull->solid()->vertices()));
    };
    if (hull && std::ranges::any_of(points, isLost)) {
        return refusal("would be concave");
    }
    return hull ? withLooksInherited(*hull, shape, places, offset, locksUvs) : hull;
}

Result<BrushShape> withVertexAdded(const BrushShape& shape, const Vec3& place)
{
    if (holds(*shape.solid(), place)) {
        return refusal("gains a vertex only once it is dragged outside");
    }
    std::vector<Vec3> points = shape.solid()->vertices();
    points.push_back(place);
    return hullOf(std::move(points), std::array{shape});
}

Result<BrushShape> withoutVertices(const BrushShape& shape, std::span<const Vec3> places)
{
    std::vector<Vec3> points = shape.solid()->vertices();
    std::erase_if(points, [&](const Vec3& vertex) { return isAmong(vertex, places); });
    return hullOf(std::move(points), std::array{shape});
}

Result<BrushShape> snappedToGrid(const BrushShape& shape, double step)
{
    std::vector<Vec3> points = shape.solid()->vertices();
    for (Vec3& point : points) {
        point = glm::round(point / step) * step;
    }
    return points == shape.solid()->vertices() ? shape : hullOf(std::move(points), std::array{shape});
}

} // namespace brushwalk
