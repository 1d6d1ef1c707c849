#pragma once

#include "runtime/collision/Query.h"
#include "runtime/geometry/ConvexSolid.h"

namespace brushwalk {

/// A convex solid with every plane that can separate it from an axis-aligned box: its faces, the six sides of its
/// bounds (axial bevels), and each edge crossed with each axis (edge bevels). Pushing these out by a box gives
/// exactly the places where the box overlaps the solid, so a box sweep becomes a line against planes.
class Hull {
public:
    /// How a sweep passes through the hull, shrunk by `tolerance::touching`.
    struct Passage {
        /// Fractions of the move. The entry is negative when the sweep starts inside.
        double entry = -1;
        double exit = 1;
        /// The plane entered by or, from inside, the nearest one.
        int side = 0;
        /// The box's height above that plane at the start, and how much of it the whole move takes away.
        double height = -std::numeric_limits<double>::infinity();
        double approach = 0;
        /// Only for rays: it runs along a face and never goes in.
        bool grazes = false;
    };

    /// Four of the planes that are not axial. The distance of an unused one puts everything far inside it.
    struct Quartet {
        static constexpr double unused = 1e30;

        std::array<std::array<double, 4>, 3> normals{};
        std::array<double, 4> distances{unused, unused, unused, unused};
        std::array<std::int16_t, 4> faces{noFace, noFace, noFace, noFace};

        bool operator==(const Quartet&) const = default;
    };

    Hull() = default;
    explicit Hull(const ConvexSolid& solid);
    /// A box without faces.
    explicit Hull(const Bounds& box) : m_bounds(box) {}

    std::optional<Passage> passageOfBox(const Vec3& from, const Vec3& to, const Bounds& box) const;
    std::optional<Passage> passageOfRay(const Vec3& from, const Vec3& to) const;

    /// The passage through a solid that has been turned, whose bevels are found afresh; `plane` and `face` are set to
    /// those of its `side`.
    static std::optional<Passage> passageThroughTurned(const ConvexSolid& solid, const Pose& pose, const Sweep& query,
                                                       Plane& plane, int& face);

    /// Sides 0 to 5 are those of the bounds, in the order -X, +X, -Y, +Y, -Z, +Z.
    Plane planeOf(int side) const
    {
        if (side >= 6) {
            const Quartet& four = m_slanted[(side - 6) / 4];
            const int lane = (side - 6) % 4;
            return {{four.normals[0][lane], four.normals[1][lane], four.normals[2][lane]}, four.distances[lane]};
        }
        const auto along = [side](int axis) {
            return static_cast<double>(int{side == 2 * axis + 1} - int{side == 2 * axis});
        };
        const std::array distances{-m_bounds.min.x, m_bounds.max.x,  -m_bounds.min.y,
                                   m_bounds.max.y,  -m_bounds.min.z, m_bounds.max.z};
        return {{along(0), along(1), along(2)}, distances[side]};
    }
    int faceOf(int side) const
    {
        return side < 6 ? m_axialFaces[side] : m_slanted[(side - 6) / 4].faces[(side - 6) % 4];
    }

    const Bounds& bounds() const { return m_bounds; }
    /// Sides 6 and up: faces first, then bevels.
    std::span<const Quartet> slanted() const { return m_slanted; }
    int slantedFaceCount() const { return m_slantedFaceCount; }

    bool operator==(const Hull&) const = default;

private:
    Bounds m_bounds;
    std::vector<Quartet> m_slanted;
    std::array<std::int16_t, 6> m_axialFaces{noFace, noFace, noFace, noFace, noFace, noFace};
    std::uint16_t m_slantedFaceCount = 0;
    std::uint16_t m_slantedCount = 0;
};

} // namespace brushwalk
