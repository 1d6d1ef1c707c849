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

    Plane planeOf(int side) const { return side < 6 ? planesOf(m_bounds)[side] : m_slanted[side - 6].plane; }
    int faceOf(int side) const { return side < 6 ? m_axialFaces[side] : m_slanted[side - 6].face; }

private:
    struct Slanted {
        Plane plane;
        int face = noFace;
    };

    void addEdgeBevel(const ConvexSolid& solid, const Vec3& edgePoint, const Vec3& normal);

    Bounds m_bounds;
    std::array<int, 6> m_axialFaces{noFace, noFace, noFace, noFace, noFace, noFace};
    /// Faces first, then bevels.
    std::vector<Slanted> m_slanted;
};

} // namespace brushwalk
