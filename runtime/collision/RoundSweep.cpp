#include "runtime/collision/RoundSweep.h"

#include <algorithm>

namespace brushwalk {
namespace {

/// From a convex shape to a point.
struct Separation {
    /// Negative inside.
    double distance = -std::numeric_limits<double>::infinity();
    Vec3 normal{worldUp};
    int face = noFace;
};

/// From the nearest point of the edge to the point.
Vec3 awayFromEdge(const Vec3& start, const Vec3& end, const Vec3& point)
{
    const Vec3 along = end - start;
    return point - start - along * std::clamp(glm::dot(point - start, along) / glm::dot(along, along), 0.0, 1.0);
}

Separation separationFrom(const ConvexSolid& solid, const Vec3& point)
{
    Separation highest;
    for (const ConvexSolid::Side& side : solid.sides()) {
        if (const double height = side.plane.heightOf(point); height > highest.distance) {
            highest = {height, side.plane.normal, side.face};
        }
    }
    const Vec3 foot = point - highest.normal * highest.distance;
    const auto holdsFoot = [&](const ConvexSolid::Side& side) {
        return side.plane.heightOf(foot) <= tolerance::onPlane;
    };
    if (highest.distance <= 0 || std::ranges::all_of(solid.sides(), holdsFoot)) {
        return highest;
    }
    Vec3 shortest{0};
    double leastSquared = std::numeric_limits<double>::infinity();
    for (const ConvexSolid::Edge& edge : solid.edges()) {
        const Vec3 away = awayFromEdge(solid.vertices()[edge.vertices[0]], solid.vertices()[edge.vertices[1]], point);
        if (const double squared = glm::dot(away, away); squared < leastSquared) {
            leastSquared = squared;
            shortest = away;
        }
    }
    // Corners are welded, so an edge can seem a hair nearer than the planes allow.
    const double distance = std::sqrt(leastSquared);
    return distance > highest.distance ? Separation{distance, shortest / distance} : highest;
}

Separation separationFrom(const Triangle& triangle, const Vec3& point)
{
    const Vec3 normal = withoutNoise(glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0])));
    const double height = glm::dot(normal, point - triangle[0]);
    std::optional<Vec3> shortest;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& start = triangle[corner];
        const Vec3& end = triangle[(corner + 1) % 3];
        if (glm::dot(glm::cross(end - start, normal), point - start) > 0) {
            const Vec3 away = awayFromEdge(start, end, point);
            shortest = !shortest || glm::dot(away, away) < glm::dot(*shortest, *shortest) ? away : *shortest;
        }
    }
    const double distance = shortest ? glm::length(*shortest) : 0;
    return distance > std::abs(height) ? Separation{distance, *shortest / distance}
                                       : Separation{std::abs(height), height < 0 ? -normal : normal};
}

Separation separationFrom(const Bounds& box, const Vec3& point)
{
    const Vec3 away = point - glm::clamp(point, box.min, box.max);
    if (const double distance = glm::length(away); distance > 0) {
        return {distance, away / distance};
    }
    Separation highest;
    for (const Plane& plane : planesOf(box)) {
        if (const double height = plane.heightOf(point); height > highest.distance) {
            highest = {height, plane.normal};
        }
    }
    return highest;
}

/// Newton's method on the distance. That is convex along a line, so no step passes the first contact, and a face is
/// reached in one. The plane is the one that the moving point touches.
template <typename Shape>
std::optional<Meeting> approach(const Vec3& from, const Vec3& to, double reach, const Shape& shape)
{
    constexpr int mostSteps = 64;
    constexpr double closeEnough = 1e-9;
    const Vec3 move = to - from;
    double time = 0;
    for (int step = 0;; ++step) {
        const Separation separation = separationFrom(shape, from + move * time);
        const double height = separation.distance - reach;
        const double clearance = height + tolerance::touching;
        const double closing = -glm::dot(separation.normal, move);
        const bool inside = step == 0 && clearance < 0;
        if (inside || (closing > 0 && (clearance < closeEnough || step == mostSteps))) {
            const double atStart = height + closing * time;
            return Meeting{inside ? -1 : time,
                           atStart,
                           closing,
                           {separation.normal + 0.0, glm::dot(separation.normal, from) - atStart},
                           separation.face};
        }
        if (closing <= 0 || clearance >= closing * (1 - time)) {
            return std::nullopt;
        }
        time += clearance / closing;
    }
}

template <typename Shape>
std::optional<Meeting> meetSphere(const Vec3& from, const Vec3& to, double radius, const Shape& shape)
{
    std::optional<Meeting> meeting = approach(from, to, radius, shape);
    if (meeting) {
        meeting->plane.distance -= radius;
    }
    return meeting;
}

} // namespace

std::optional<Meeting> meetSphereWithSolid(const Vec3& from, const Vec3& to, double radius, const ConvexSolid& solid)
{
    return meetSphere(from, to, radius, solid);
}

std::optional<Meeting> meetSphereWithTriangle(const Vec3& from, const Vec3& to, double radius, const Triangle& triangle)
{
    return meetSphere(from, to, radius, triangle);
}

std::optional<Meeting> meetRoundedBox(const Sweep& query, const Bounds& box, double rounding)
{
    const Bounds own = query.isSphere() ? Bounds{} : query.box;
    const double radius = query.isSphere() ? query.radius : 0;
    std::optional<Meeting> meeting =
        approach(query.from, query.to, rounding + radius, Bounds{box.min - own.max, box.max - own.min});
    if (meeting) {
        const Vec3& normal = meeting->plane.normal;
        meeting->plane.distance =
            glm::dot(normal, box.center()) + glm::dot(glm::abs(normal), box.size() * 0.5) + rounding;
    }
    return meeting;
}

} // namespace brushwalk
