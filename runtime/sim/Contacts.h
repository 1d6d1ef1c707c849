#pragma once

#include "runtime/geometry/Tolerances.h"
#include "runtime/geometry/Vector.h"

#include <algorithm>
#include <array>
#include <span>

namespace brushwalk {

/// The planes that one move has run into.
class Contacts {
public:
    /// A move is given up after this many sweeps.
    static constexpr int most = 6;

    void add(const Vec3& normal) { m_normals.at(m_count++) = normal; }
    std::span<const Vec3> normals() const { return std::span(m_normals).first(m_count); }

    /// The nearest vector that goes into none of the planes: along one of them, along the crease of two, or nothing.
    /// It is never longer than the original, and never turned against it.
    Vec3 allowed(const Vec3& vector) const
    {
        if (isClear(vector)) {
            return vector;
        }
        Vec3 best{0};
        const auto consider = [&](const Vec3& candidate) {
            if (glm::dot(candidate, candidate) > glm::dot(best, best) && isClear(candidate)) {
                best = candidate;
            }
        };
        for (std::size_t first = 0; first < m_count; ++first) {
            const Vec3& normal = m_normals[first];
            consider(vector - normal * glm::dot(vector, normal));
            for (const Vec3& other : normals().first(first)) {
                const Vec3 crease = glm::cross(normal, other);
                if (const double squared = glm::dot(crease, crease); squared > 1e-12) {
                    consider(crease * (glm::dot(vector, crease) / squared));
                }
            }
        }
        return best;
    }

private:
    bool isClear(const Vec3& vector) const
    {
        return std::ranges::all_of(
            normals(), [&](const Vec3& normal) { return glm::dot(vector, normal) > -tolerance::sameNormal; });
    }

    std::array<Vec3, most> m_normals{};
    std::size_t m_count = 0;
};

} // namespace brushwalk
