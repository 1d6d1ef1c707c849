#include "runtime/collision/TriangleSweep.h"

#include <algorithm>

namespace brushwalk {
namespace {

/// A shape that reaches no further than this from its middle could never do more than touch.
constexpr double leastReach = 2 * tolerance::touching;

/// A separating axis test: the part of a move in which a box and a triangle overlap on every axis tried so far.
class Shadows {
public:
    Shadows(const Vec3& from, const Vec3& to, const Bounds& box, const Triangle& triangle)
        : m_from(from + box.center()), m_to(to + box.center()), m_half(box.size() * 0.5), m_triangle(triangle)
    {
    }

    double reachAlong(const Vec3& axis) const { return glm::dot(glm::abs(axis), m_half); }
    const Meeting& meeting() const { return m_meeting; }

    /// False when the axis keeps them apart.
    bool narrow(const Vec3& axis)
    {
        const auto [low, high] =
            std::minmax({glm::dot(axis, m_triangle[0]), glm::dot(axis, m_triangle[1]), glm::dot(axis, m_triangle[2])});
        const double reach = reachAlong(axis);
        // A shape without width would slip between two shrunk triangles, so for it they are grown.
        const double shrink = reach > leastReach && !m_pierces ? tolerance::touching : -tolerance::touching;
        const double from = glm::dot(axis, m_from);
        const double to = glm::dot(axis, m_to);
        return narrow({axis, high}, from - reach - high, to - reach - high, shrink) &&
               narrow({-axis, -low}, low - reach - from, low - reach - to, shrink) && m_meeting.entry <= m_exit;
    }

    /// Finds where a shape without thickness goes through the triangle's plane. Further axes look at that place alone.
    std::optional<Meeting> pierce(Plane plane)
    {
        if (plane.heightOf(m_from) < 0) {
            plane = {-plane.normal + 0.0, -plane.distance};
        }
        const double start = plane.heightOf(m_from);
        const double end = plane.heightOf(m_to);
        if (start <= tolerance::touching || end >= -tolerance::touching) {
            return std::nullopt;
        }
        m_from = m_to = m_from + (m_to - m_from) * (start / (start - end));
        m_pierces = true;
        return Meeting{(start + tolerance::touching) / (start - end), start, start - end, plane};
    }

private:
    bool narrow(const Plane& plane, double start, double end, double shrink)
    {
        const double from = start + shrink;
        const double to = end + shrink;
        if (from >= 0 && to >= 0) {
            return false;
        }
        const double crossing = from >= 0 || to >= 0 ? from / (from - to) : 0;
        if (from >= 0 ? crossing > m_meeting.entry : m_meeting.entry < 0 && start > m_meeting.height) {
            m_meeting = {from >= 0 ? crossing : -1, start, start - end, {plane.normal + 0.0, plane.distance + 0.0}};
        }
        if (to >= 0) {
            m_exit = std::min(m_exit, crossing);
        }
        return true;
    }

    /// Where the box's centre starts.
    Vec3 m_from;
    Vec3 m_to;
    Vec3 m_half;
    const Triangle& m_triangle;
    Meeting m_meeting{.height = -std::numeric_limits<double>::infinity()};
    double m_exit = 1;
    bool m_pierces = false;
};

bool isAlong(const Vec3& unit, const Vec3& other)
{
    const Vec3 across = glm::cross(unit, other);
    return glm::dot(across, across) < tolerance::sameBevel * tolerance::sameBevel;
}

} // namespace

std::optional<Meeting> meetBoxWithTriangle(const Vec3& from, const Vec3& to, const Bounds& box,
                                           const Triangle& triangle)
{
    Shadows shadows(from, to, box, triangle);
    const Vec3 normal = withoutNoise(glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0])));
    const bool isThin = shadows.reachAlong(normal) <= leastReach;
    const std::optional<Meeting> pierced =
        isThin ? shadows.pierce({normal, glm::dot(normal, triangle[0])}) : std::nullopt;
    if (isThin ? !pierced : !shadows.narrow(normal)) {
        return std::nullopt;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (!shadows.narrow(axisVector(axis))) {
            return std::nullopt;
        }
    }
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 along = glm::normalize(triangle[(corner + 1) % 3] - triangle[corner]);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 across = glm::cross(along, axisVector(axis));
            const double length = glm::length(across);
            if (length <= tolerance::sameBevel) {
                continue;
            }
            const Vec3 bevel = across / length;
            if (!isAlong(bevel, normal) && !isAlong(bevel, axisVector(dominantAxis(bevel))) && !shadows.narrow(bevel)) {
                return std::nullopt;
            }
        }
    }
    return isThin ? pierced : shadows.meeting();
}

} // namespace brushwalk
