#include "runtime/map/PropHull.h"

#include "runtime/map/ConvexHull.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace brushwalk {
namespace {

/// The longest side of a scaled model is at least this, and less than twice this.
constexpr double hullSize = 512;
/// At that size. Corners on a grid make faces that are either in one plane or clearly not.
constexpr double hullGrid = 0.25;
/// At that size. A vertex that stands out by less is not worth a corner.
constexpr double leastProminence = 0.5;

const Vec3& furthestAlong(const std::vector<Vec3>& points, const Vec3& direction)
{
    return *std::ranges::max_element(points, {}, [&](const Vec3& point) { return glm::dot(point, direction); });
}

/// Four points that span a volume, unless all lie in one plane.
std::vector<Vec3> firstCorners(const std::vector<Vec3>& points)
{
    const auto furthest = [&](const auto& distanceOf) { return *std::ranges::max_element(points, {}, distanceOf); };
    const Vec3 first = furthest([](const Vec3& point) { return glm::length(point); });
    const Vec3 second = furthest([&](const Vec3& point) { return glm::length(point - first); });
    const Vec3 third =
        furthest([&](const Vec3& point) { return glm::length(glm::cross(point - first, second - first)); });
    const Vec3 normal = glm::cross(second - first, third - first);
    return {first, second, third,
            furthest([&](const Vec3& point) { return std::abs(glm::dot(point - first, normal)); })};
}

} // namespace

double hullScaleFor(const Bounds& box)
{
    // A power of two, so that scaling back is exact.
    int exponent = 0;
    std::frexp(largestComponent(box.size()), &exponent);
    return std::ldexp(2 * hullSize, -exponent);
}

Result<BrushShape> propHullOf(std::span<const Vec3> vertices, const Bounds& box)
{
    const double scale = hullScaleFor(box);
    std::vector<Vec3> points;
    points.reserve(vertices.size());
    for (const Vec3& vertex : vertices) {
        points.push_back(glm::round((vertex - box.center()) * scale / hullGrid) * hullGrid);
    }
    std::vector<Vec3> corners = firstCorners(points);
    Result<BrushShape> hull = hullOf(corners, "");
    while (hull && corners.size() < mostHullCorners) {
        std::multimap<double, Vec3, std::greater<>> outside;
        for (const ConvexSolid::Side& side : hull->solid()->sides()) {
            const Vec3& point = furthestAlong(points, side.plane.normal);
            if (const double height = side.plane.heightOf(point); height > leastProminence) {
                outside.emplace(height, point);
            }
        }
        if (outside.empty()) {
            break;
        }
        // A few at a time, so that the last corners still go where they matter most.
        const std::size_t wanted = std::min(mostHullCorners, corners.size() + corners.size() / 2);
        for (const auto& [height, point] : outside) {
            if (corners.size() < wanted && std::ranges::count(corners, point) == 0) {
                corners.push_back(point);
            }
        }
        hull = hullOf(corners, "");
    }
    return hull;
}

} // namespace brushwalk
