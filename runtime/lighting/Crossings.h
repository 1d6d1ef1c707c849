#pragma once

#include "runtime/geometry/Plane.h"

#include <span>

namespace brushwalk {

/// Where the triangles of patches and terrain pass through a face, or stand on it. They have no inside, so the face is
/// in sight on both sides of such a line, and may be in another room on each.
class Crossings {
public:
    Crossings() = default;
    /// The face is convex, and anticlockwise about its normal.
    Crossings(const Polygon& face, const Vec3& normal, std::span<const Polygon> triangles);

    bool isEmpty() const { return m_lines.empty(); }
    /// Cuts a convex part of the face into convex parts that no line crosses.
    std::vector<Polygon> cut(Polygon part) const;

private:
    struct Line {
        Vec3 from{0};
        Vec3 to{0};
    };

    static bool crosses(const Line& line, std::span<const Plane> rim);
    void cut(Polygon part, std::vector<Line> lines, std::vector<Polygon>& parts) const;

    Vec3 m_normal{0};
    std::vector<Line> m_lines;
};

} // namespace brushwalk
