#include "editor/modelling/Carving.h"

#include "runtime/map/Aligning.h"
#include "runtime/map/ConvexHull.h"
#include "runtime/map/Solids.h"
#include "runtime/map/Text.h"

#include <algorithm>

namespace brushwalk {
namespace {

std::optional<BrushShape> clippedBy(const BrushShape& shape, const Face& face)
{
    const std::optional<Plane> plane = Plane::through(face.points);
    const auto isBehind = [&](const Vec3& vertex) { return plane->heightOf(vertex) < tolerance::weld; };
    if (!plane || std::ranges::all_of(shape.solid()->vertices(), isBehind)) {
        return shape;
    }
    std::vector<Face> faces = shape.faces();
    faces.push_back(face);
    const Result<BrushShape> part = solidFrom(std::move(faces));
    return part ? std::optional(*part) : std::nullopt;
}

} // namespace

std::optional<BrushShape> clipped(const BrushShape& shape, const PlanePoints& plane)
{
    return clippedBy(shape, faceLike(std::array{shape}, plane));
}

PlanePoints flipped(PlanePoints plane)
{
    std::swap(plane[1], plane[2]);
    return plane;
}

std::vector<BrushShape> subtracted(const BrushShape& shape, const BrushShape& cutter)
{
    if (!solidsMeet(*shape.solid(), *cutter.solid(), 0)) {
        return {shape};
    }
    // Upright cuts first leave whole posts beside a doorway, and keep slanted cuts from running across a whole wall.
    std::vector<ConvexSolid::Side> sides = cutter.solid()->sides();
    std::ranges::stable_sort(sides, {}, [](const ConvexSolid::Side& side) {
        return side.plane.isAxial() ? (side.plane.normal.y == 0 ? 0 : 1) : 2;
    });
    std::vector<PlanePoints> fences;
    if (!sides.back().plane.isAxial()) {
        const Bounds& reach = cutter.solid()->bounds();
        for (const int index : {0, 1, 4, 5, 2, 3}) {
            fences.push_back(planesOf({tidy(reach.min), tidy(reach.max)}).at(index).points());
        }
    }
    std::vector<BrushShape> pieces;
    std::optional<BrushShape> rest = shape;
    const auto cut = [&](const Face& inner) {
        const Face outer = withPoints(inner, flipped(inner.points));
        if (const std::optional<BrushShape> piece = rest ? clippedBy(*rest, outer) : std::nullopt) {
            pieces.push_back(*piece);
            rest = clippedBy(*rest, inner);
        }
    };
    for (const PlanePoints& fence : fences) {
        cut(faceLike(std::array{shape}, fence));
    }
    for (const ConvexSolid::Side& side : sides) {
        const Face& own = cutter.faces()[side.face];
        cut(own.material.empty() ? withPoints(faceLike(std::array{shape}, flipped(own.points)), own.points) : own);
    }
    return pieces;
}

Result<std::vector<BrushShape>> hollowed(const BrushShape& shape, double thickness)
{
    std::vector<Face> faces;
    for (const ConvexSolid::Side& side : shape.solid()->sides()) {
        Face& face = faces.emplace_back(shape.faces()[side.face]);
        for (Vec3& point : face.points) {
            point = tidy(point - side.plane.normal * thickness);
        }
    }
    const BrushShape inner(std::move(faces));
    if (inner.solid() == nullptr) {
        return refusal("is too small to be hollow with walls " + readable(thickness, 3) + " thick");
    }
    // A floor and a ceiling that span the room come first, and each other wall is one piece.
    std::vector<ConvexSolid::Side> sides = inner.solid()->sides();
    std::ranges::stable_sort(sides, std::greater(),
                             [](const ConvexSolid::Side& side) { return std::abs(side.plane.normal.y); });
    std::vector<BrushShape> walls;
    std::optional<BrushShape> rest = shape;
    for (const ConvexSolid::Side& side : sides) {
        Face face = inner.faces()[side.face];
        const std::optional<BrushShape> within = rest ? clippedBy(*rest, face) : std::nullopt;
        face = withPoints(face, flipped(face.points));
        if (const std::optional<BrushShape> wall = rest ? clippedBy(*rest, face) : std::nullopt) {
            walls.push_back(*wall);
        }
        rest = within;
    }
    return walls;
}

Result<BrushShape> merged(std::span<const BrushShape> shapes)
{
    std::vector<Vec3> points;
    for (const BrushShape& shape : shapes) {
        points.insert(points.end(), shape.solid()->vertices().begin(), shape.solid()->vertices().end());
    }
    return hullOf(std::move(points), shapes);
}

Result<BrushShape> intersected(std::span<const BrushShape> shapes)
{
    Result<BrushShape> common = shapes.front();
    for (const BrushShape& shape : shapes.subspan(1)) {
        std::vector<Face> faces = common->faces();
        faces.insert(faces.end(), shape.faces().begin(), shape.faces().end());
        common = solidFrom(std::move(faces));
        if (!common) {
            break;
        }
    }
    return common;
}

Result<BrushShape> extruded(const BrushShape& shape, int face, double distance)
{
    const ConvexSolid::Side& side = *shape.solid()->sideOfFace(face);
    const Polygon base = shape.solid()->polygonOf(side);
    std::vector<Vec3> points = base;
    for (const Vec3& corner : base) {
        points.push_back(corner + side.plane.normal * distance);
    }
    return hullOf(std::move(points), std::array{shape});
}

} // namespace brushwalk
