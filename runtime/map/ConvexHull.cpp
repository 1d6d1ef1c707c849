#include "runtime/map/ConvexHull.h"

#include "runtime/map/Affine.h"
#include "runtime/map/Solids.h"

#include <cmath>
#include <set>

#include <algorithm>

namespace brushwalk {
namespace {

/// Points this near a face's plane are part of that face.
constexpr double flatness = 1e-6;

/// Gift wrapping: finds each face from the last, by folding a plane over an edge until it rests on a point.
class Wrapper {
public:
    explicit Wrapper(std::vector<Vec3> points) : m_points(std::move(points)) {}

    /// Empty when the points lie in one plane.
    std::vector<Polygon> faces()
    {
        // The lowest point and a line through it lie in a plane that has all else above.
        const Vec3 lowest = *std::ranges::min_element(
            m_points, {}, [](const Vec3& point) { return std::tuple(point.y, point.x, point.z); });
        Vec3 normal = -worldUp;
        std::vector<int> touching = outline(lowest, normal);
        for (int attempt = 0; attempt < 2 && touching.size() < 3; ++attempt) {
            const Vec3 along =
                touching.size() == 2 ? m_points[touching[1]] - m_points[touching[0]] : perpendicularTo(normal);
            normal = folded(lowest, along, normal).value_or(normal);
            touching = outline(lowest, normal);
        }
        std::vector<std::pair<std::vector<int>, Vec3>> found;
        std::set<std::vector<int>> seen;
        const auto add = [&](const std::vector<int>& corners, const Vec3& outwards) {
            if (corners.size() >= 3 && seen.insert(sorted(corners)).second) {
                found.emplace_back(corners, outwards);
            }
        };
        add(touching, normal);
        std::vector<Polygon> polygons;
        for (std::size_t next = 0; next < found.size() && next <= maxPlanesPerSolid; ++next) {
            const auto [corners, outwards] = found[next];
            Polygon& polygon = polygons.emplace_back();
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                const Vec3& from = m_points[corners[corner]];
                polygon.push_back(from);
                if (const auto beyond =
                        folded(from, m_points[corners[(corner + 1) % corners.size()]] - from, outwards)) {
                    add(outline(from, *beyond), *beyond);
                }
            }
        }
        return polygons.size() < 4 ? std::vector<Polygon>() : polygons;
    }

private:
    static std::vector<int> sorted(std::vector<int> indices)
    {
        std::ranges::sort(indices);
        return indices;
    }

    /// The normal of the next plane over the edge; empty when no point lies off this one.
    std::optional<Vec3> folded(const Vec3& start, const Vec3& edge, const Vec3& normal) const
    {
        const Vec3 outwards = glm::normalize(glm::cross(edge, normal));
        std::optional<Vec2> best;
        for (const Vec3& point : m_points) {
            const Vec2 seen{glm::dot(point - start, outwards), -glm::dot(point - start, normal)};
            if (seen.y > flatness && (!best || seen.x * best->y > best->x * seen.y)) {
                best = seen;
            }
        }
        return best ? std::optional(glm::normalize(normal * best->x + outwards * best->y)) : std::nullopt;
    }

    /// The corners of the points in the plane, anticlockwise seen from outside.
    std::vector<int> outline(const Vec3& origin, const Vec3& normal) const
    {
        const Vec3 across = perpendicularTo(normal);
        const Vec3 along = glm::cross(normal, across);
        // Sorting along a direction that no level's edges are square to keeps points of one edge in their order.
        const Vec3 order = across * 0.8414709848 + along * 0.5403023059;
        std::vector<int> inPlane;
        for (int index = 0; index < std::ssize(m_points); ++index) {
            if (std::abs(glm::dot(m_points[index] - origin, normal)) <= flatness) {
                inPlane.push_back(index);
            }
        }
        std::ranges::sort(inPlane, {}, [&](int index) { return glm::dot(m_points[index], order); });
        std::vector<int> corners;
        for (int half = 0; half < 2 && inPlane.size() > 1; ++half) {
            const std::size_t start = corners.size();
            for (const int index : inPlane) {
                while (corners.size() >= start + 2 && !turnsLeft(corners.end()[-2], corners.back(), index, normal)) {
                    corners.pop_back();
                }
                corners.push_back(index);
            }
            corners.pop_back();
            std::ranges::reverse(inPlane);
        }
        return corners;
    }

    bool turnsLeft(int from, int by, int to, const Vec3& normal) const
    {
        const Vec3 chord = m_points[to] - m_points[from];
        return glm::dot(glm::cross(m_points[by] - m_points[from], chord), normal) > flatness * glm::length(chord);
    }

    std::vector<Vec3> m_points;
};

std::vector<Vec3> welded(const std::vector<Vec3>& points)
{
    std::vector<Vec3> distinct;
    for (const Vec3& point : points) {
        if (std::ranges::none_of(distinct,
                                 [&](const Vec3& held) { return glm::length(held - point) < 10 * tolerance::weld; })) {
            distinct.push_back(tidy(point));
        }
    }
    return distinct;
}

} // namespace

Result<BrushShape> hullOf(std::vector<Vec3> points, std::span<const BrushShape> models)
{
    points = welded(points);
    std::vector<Face> faces;
    for (const Polygon& polygon : points.size() < 4 ? std::vector<Polygon>() : Wrapper(points).faces()) {
        faces.push_back(faceLike(models, pointsOf(polygon)));
    }
    Result<BrushShape> shape = solidFrom(std::move(faces));
    Bounds around = Bounds::none();
    std::ranges::for_each(points, [&](const Vec3& point) { around.include(point); });
    if (shape && !around.grown(0.01).contains(shape->solid()->bounds())) {
        return refusal("has faces too nearly in one plane to tell apart");
    }
    return shape;
}

Result<BrushShape> hullOf(std::vector<Vec3> points, const std::string& material)
{
    return hullOf(std::move(points), std::array{BrushShape::box(Bounds::around(Vec3{0}, 1), material)});
}

} // namespace brushwalk
