#include "runtime/map/Solids.h"

#include "runtime/map/Aligning.h"

#include <algorithm>

namespace brushwalk {

bool isClosed(const ConvexSolid& solid)
{
    return solid.vertices().size() + solid.sides().size() == solid.edges().size() + 2 &&
           std::ranges::none_of(solid.edges(),
                                [](const ConvexSolid::Edge& edge) { return edge.sides[0] == edge.sides[1]; });
}

Result<BrushShape> solidFrom(std::vector<Face> faces)
{
    BrushShape shape(std::move(faces));
    if (shape.solid() != nullptr && shape.solid()->sides().size() < shape.faces().size()) {
        std::vector<Face> used;
        for (const ConvexSolid::Side& side : shape.solid()->sides()) {
            used.push_back(shape.faces()[side.face]);
        }
        shape = BrushShape(std::move(used));
    }
    const ConvexSolid* const solid = shape.solid();
    if (solid == nullptr) {
        return refusal(std::string(describe(shape.fault())));
    }
    if (!isClosed(*solid)) {
        return refusal("has corners too close together to tell apart");
    }
    const std::string& material = shape.faces().front().material;
    const auto isPlainAndAxial = [&](const ConvexSolid::Side& side) {
        const Face& face = shape.faces()[side.face];
        return side.plane.isAxial() && face == Face{.points = face.points, .material = material};
    };
    if (solid->sides().size() == 6 && std::ranges::all_of(solid->sides(), isPlainAndAxial)) {
        return BrushShape::box({tidy(solid->bounds().min), tidy(solid->bounds().max)}, material);
    }
    return shape;
}

Face faceLike(std::span<const BrushShape> models, const PlanePoints& points)
{
    const Plane plane = Plane::through(points).value_or(Plane{});
    Face best;
    double bestLikeness = -2;
    for (const BrushShape& model : models) {
        for (const ConvexSolid::Side& side : model.solid()->sides()) {
            if (side.plane.coincidesWith(plane)) {
                return model.faces()[side.face];
            }
            if (const double likeness = glm::dot(side.plane.normal, plane.normal); likeness > bestLikeness) {
                bestLikeness = likeness;
                best = model.faces()[side.face];
            }
        }
    }
    return withPoints(std::move(best), points);
}

PlanePoints pointsOf(const Polygon& polygon)
{
    const auto indexOfMost = [&](const auto& measure) {
        return std::ranges::max_element(polygon, {}, measure) - polygon.begin();
    };
    const auto far = indexOfMost([&](const Vec3& point) { return glm::length(point - polygon[0]); });
    const auto wide = indexOfMost(
        [&](const Vec3& point) { return glm::length(glm::cross(point - polygon[0], polygon[far] - polygon[0])); });
    return {tidy(polygon[0]), tidy(polygon[std::min(far, wide)]), tidy(polygon[std::max(far, wide)])};
}

bool solidsMeet(const ConvexSolid& a, const ConvexSolid& b, double reach)
{
    const auto separates = [&](const Vec3& direction) {
        const double length = glm::length(direction);
        const auto shadow = [&](const ConvexSolid& solid) {
            const auto along = [&](const Vec3& vertex) { return glm::dot(vertex, direction) / length; };
            const auto [low, high] = std::ranges::minmax(solid.vertices(), {}, along);
            return std::pair(along(low), along(high));
        };
        if (length < 1e-6) {
            return false;
        }
        const auto [first, second] = std::pair(shadow(a), shadow(b));
        return std::max(first.first - second.second, second.first - first.second) >
               (reach > 0 ? reach : -tolerance::weld);
    };
    const auto normalSeparates = [&](const ConvexSolid::Side& side) { return separates(side.plane.normal); };
    if (!a.bounds().grown(reach).meets(b.bounds()) || std::ranges::any_of(a.sides(), normalSeparates) ||
        std::ranges::any_of(b.sides(), normalSeparates)) {
        return false;
    }
    const auto along = [](const ConvexSolid& solid, const ConvexSolid::Edge& edge) {
        return solid.vertices()[edge.vertices[1]] - solid.vertices()[edge.vertices[0]];
    };
    return std::ranges::none_of(a.edges(), [&](const ConvexSolid::Edge& first) {
        return std::ranges::any_of(b.edges(), [&](const ConvexSolid::Edge& second) {
            return separates(glm::cross(along(a, first), along(b, second)));
        });
    });
}

bool holds(const ConvexSolid& solid, const Vec3& point)
{
    return std::ranges::all_of(
        solid.sides(), [&](const ConvexSolid::Side& side) { return side.plane.heightOf(point) <= tolerance::weld; });
}

} // namespace brushwalk
