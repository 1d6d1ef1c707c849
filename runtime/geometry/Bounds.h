#pragma once

#include "runtime/geometry/Tolerances.h"
#include "runtime/geometry/Vector.h"

#include <limits>

namespace brushwalk {

/// An axis-aligned box. The default is the single point at the origin.
struct Bounds {
    Vec3 min{0};
    Vec3 max{0};

    /// Holds nothing; the first `include` makes it that point or box.
    static Bounds none()
    {
        constexpr double far = std::numeric_limits<double>::infinity();
        return {Vec3{far}, Vec3{-far}};
    }
    static Bounds around(const Vec3& center, double reach) { return {center - reach, center + reach}; }
    static Bounds between(const Vec3& a, const Vec3& b) { return {glm::min(a, b), glm::max(a, b)}; }
    static Bounds world() { return around(Vec3{0}, worldLimit); }

    bool isNone() const { return min.x > max.x; }
    Vec3 size() const { return max - min; }
    Vec3 center() const { return (min + max) * 0.5; }
    Bounds moved(const Vec3& offset) const { return {min + offset, max + offset}; }
    Bounds grown(double margin) const { return {min - margin, max + margin}; }
    Bounds grown(const Vec3& margins) const { return {min - margins, max + margins}; }

    /// Bits 0, 1 and 2 of `index` choose the high side of X, Y and Z.
    Vec3 corner(int index) const
    {
        return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y, (index & 4) != 0 ? max.z : min.z};
    }

    void include(const Vec3& point) { include({point, point}); }
    void include(const Bounds& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool contains(const Vec3& point) const { return isAtMost(min, point) && isAtMost(point, max); }
    bool contains(const Bounds& other) const { return contains(other.min) && contains(other.max); }

    /// Boxes that only touch count as meeting.
    bool meets(const Bounds& other) const { return isAtMost(min, other.max) && isAtMost(other.min, max); }

    bool operator==(const Bounds&) const = default;

private:
    /// GLM's comparisons of vectors are loops, which the compiler leaves as they are.
    static bool isAtMost(const Vec3& a, const Vec3& b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }
};

} // namespace brushwalk
