#include "runtime/lighting/Crossings.h"

#include "runtime/lighting/Sheet.h"
#include "runtime/scene/BrushLook.h"

namespace brushwalk {
namespace {

/// Units. What is this close to a rim or to a line counts as on it.
constexpr double onLine = 0.02;

/// The planes of a polygon's edges, which face outwards.
std::vector<Plane> rimOf(const Polygon& part, const Vec3& normal)
{
    std::vector<Plane> rim;
    const Vec3* from = &part.back();
    for (const Vec3& to : part) {
        if (const Vec3 outwards = glm::cross(to - *from, normal); glm::length(outwards) > 1e-6) {
            rim.push_back({glm::normalize(outwards), glm::dot(glm::normalize(outwards), to)});
        }
        from = &to;
    }
    return rim;
}

} // namespace

Crossings::Crossings(const Polygon& face, const Vec3& normal, std::span<const Polygon> triangles) : m_normal(normal)
{
    // The plane of the face's samples, since it is those that must be on the right side.
    const Plane plane{normal, glm::dot(normal, face.front()) + sampleLift};
    const Bounds near = boundsOf(face).grown(2 * sampleLift);
    for (const Polygon& triangle : triangles) {
        if (!near.meets(boundsOf(triangle))) {
            continue;
        }
        std::vector<Vec3> ends;
        const Vec3* from = &triangle.back();
        for (const Vec3& to : triangle) {
            if (const double before = plane.heightOf(*from), after = plane.heightOf(to); (before > 0) != (after > 0)) {
                ends.push_back(glm::mix(*from, to, before / (before - after)));
            }
            from = &to;
        }
        if (ends.size() == 2 && crosses({ends[0], ends[1]}, rimOf(face, normal))) {
            m_lines.push_back({ends[0], ends[1]});
        }
    }
}

bool Crossings::crosses(const Line& line, std::span<const Plane> rim)
{
    double enters = 0;
    double leaves = 1;
    for (const Plane& edge : rim) {
        const double before = edge.heightOf(line.from) + onLine;
        const double after = edge.heightOf(line.to) + onLine;
        if (before > 0 && after > 0) {
            return false;
        }
        enters = before > 0 ? std::max(enters, before / (before - after)) : enters;
        leaves = after > 0 ? std::min(leaves, before / (before - after)) : leaves;
    }
    return (leaves - enters) * glm::distance(line.from, line.to) > onLine;
}

std::vector<Polygon> Crossings::cut(Polygon part) const
{
    std::vector<Polygon> parts;
    cut(std::move(part), m_lines, parts);
    return parts;
}

void Crossings::cut(Polygon part, std::vector<Line> lines, std::vector<Polygon>& parts) const
{
    if (part.size() < 3) {
        return;
    }
    const std::vector<Plane> rim = lines.empty() ? std::vector<Plane>() : rimOf(part, m_normal);
    std::erase_if(lines, [&](const Line& line) { return rim.size() < 3 || !crosses(line, rim); });
    if (lines.empty()) {
        parts.push_back(std::move(part));
        return;
    }
    const auto middle = lines.begin() + std::ssize(lines) / 2;
    const Vec3 along = glm::normalize(middle->to - middle->from);
    const Vec3 across = glm::cross(along, m_normal);
    Plane knife{across, glm::dot(across, middle->from)};
    const bool isStraight = std::ranges::all_of(lines, [&](const Line& line) {
        return std::abs(knife.heightOf(line.from)) < onLine && std::abs(knife.heightOf(line.to)) < onLine;
    });
    const std::array ends{middle->from, middle->to};
    const auto* const inner = std::ranges::find_if(ends, [&](const Vec3& end) {
        return std::ranges::all_of(rim, [&](const Plane& edge) { return edge.heightOf(end) < -2 * onLine; });
    });
    if (isStraight) {
        lines.clear();
    } else if (inner != ends.end()) {
        // Across its end first. Cutting along each line of a bend would leave long slivers.
        knife = {along, glm::dot(along, *inner)};
    } else {
        lines.erase(middle);
    }
    for (const double side : {1.0, -1.0}) {
        Polygon half = part;
        clipPolygon(half, {knife.normal * side, knife.distance * side});
        cut(std::move(half), lines, parts);
    }
}

} // namespace brushwalk
