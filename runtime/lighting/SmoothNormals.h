#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The normals of a face that is shaded as part of a curve.
class SmoothNormals {
public:
    /// Empty for a face that is shaded flat. `around` are the brushes that may touch it.
    static std::optional<SmoothNormals> of(const Map& map, const Brush& brush, const ConvexSolid::Side& side,
                                           std::span<const Brush* const> around);

    /// For a point in the face or near it.
    Vec3 at(const Vec3& point) const;

    bool operator==(const SmoothNormals&) const = default;

private:
    Polygon m_corners;
    std::vector<Vec3> m_normals;
    Vec3 m_flat{0};
};

} // namespace brushwalk
