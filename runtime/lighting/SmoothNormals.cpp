#include "runtime/lighting/SmoothNormals.h"

#include "runtime/map/Lights.h"

namespace brushwalk {

std::optional<SmoothNormals> SmoothNormals::of(const Map& map, const Brush& brush, const ConvexSolid::Side& side,
                                               std::span<const Brush* const> around)
{
    // The cosine of just over 60 degrees, so that a prism of six sides is round.
    constexpr double sharpest = 0.49;
    constexpr double touching = 0.1;
    if (!isShadedSmoothly(map, brush)) {
        return std::nullopt;
    }
    std::vector<const ConvexSolid*> solids{brush.shape.solid()};
    for (const Brush* other : around) {
        if (isShadedSmoothly(map, *other)) {
            solids.push_back(other->shape.solid());
        }
    }
    SmoothNormals smooth;
    smooth.m_flat = side.plane.normal;
    smooth.m_corners = brush.shape.solid()->polygonOf(side);
    bool isCurved = false;
    for (const Vec3& corner : smooth.m_corners) {
        std::vector<Vec3> normals{side.plane.normal};
        Vec3 sum = side.plane.normal;
        for (const ConvexSolid* solid : solids) {
            const auto isOutside = [&](const ConvexSolid::Side& each) {
                return each.plane.heightOf(corner) > touching;
            };
            if (std::ranges::any_of(solid->sides(), isOutside)) {
                continue;
            }
            for (const ConvexSolid::Side& other : solid->sides()) {
                const auto isSame = [&](const Vec3& normal) { return glm::dot(normal, other.plane.normal) > 0.9999; };
                if (other.plane.heightOf(corner) > -touching &&
                    glm::dot(other.plane.normal, smooth.m_flat) > sharpest && std::ranges::none_of(normals, isSame)) {
                    sum += normals.emplace_back(other.plane.normal);
                }
            }
        }
        isCurved |= normals.size() > 1;
        smooth.m_normals.push_back(glm::normalize(sum));
    }
    return isCurved ? std::optional(std::move(smooth)) : std::nullopt;
}

Vec3 SmoothNormals::at(const Vec3& point) const
{
    // Of the triangles of its fan, the one that the point is deepest in.
    Vec3 best = m_flat;
    double deepest = -std::numeric_limits<double>::infinity();
    for (std::size_t corner = 2; corner < m_corners.size(); ++corner) {
        const Vec3 a = m_corners[0] - point;
        const Vec3 b = m_corners[corner - 1] - point;
        const Vec3 c = m_corners[corner] - point;
        Vec3 weights{glm::dot(glm::cross(b, c), m_flat), glm::dot(glm::cross(c, a), m_flat),
                     glm::dot(glm::cross(a, b), m_flat)};
        const double area = weights.x + weights.y + weights.z;
        if (const double depth = -largestComponent(-weights) / area; area > 1e-9 && depth > deepest) {
            deepest = depth;
            // The curve goes on a little beyond the edge, so that two faces agree on it after filtering.
            weights = glm::clamp(weights / area, -0.75, 1.75);
            best = m_normals[0] * weights.x + m_normals[corner - 1] * weights.y + m_normals[corner] * weights.z;
        }
    }
    return glm::dot(best, m_flat) > 0.1 ? glm::normalize(best) : m_flat;
}

} // namespace brushwalk
