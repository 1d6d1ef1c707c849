#include "editor/modelling/VertexEdits.h"

#include "editor/modelling/ConvexHull.h"
#include "editor/modelling/Solids.h"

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
                                     bool rigid)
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
    return hull;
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
