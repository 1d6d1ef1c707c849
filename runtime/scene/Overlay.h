#pragma once

#include "runtime/geometry/Angles.h"
#include "runtime/geometry/ConvexSolid.h"
#include "runtime/map/Color.h"
#include "runtime/map/Player.h"

namespace brushwalk {

/// Lines and faces to draw over a map, as plain values that the 3D view and the 2D views both understand.
struct Overlay {
    struct Stroke {
        Color color;
        /// Pixels.
        float width = 1;
        /// Seen through walls.
        bool onTop = false;

        bool operator==(const Stroke&) const = default;
    };
    struct Line {
        Vec3 from;
        Vec3 to;
        Stroke stroke;

        bool operator==(const Line&) const = default;
    };
    /// An opaque one is lit; a see-through one has a flat colour and shows on both sides.
    struct Fill {
        Polygon polygon;
        Color color;
        /// Flat, and seen through walls.
        bool onTop = false;

        bool operator==(const Fill&) const = default;
    };
    /// A handle or, with a text, a label. It keeps its size on the screen, so each view draws it in its own way.
    struct Tag {
        Vec3 position;
        Color color;
        std::string text;
        /// A handle's radius.
        double pixels = 4;
        /// For a length: the axis that it is measured along. A flat view down that axis leaves it out.
        std::optional<int> axis;

        bool operator==(const Tag&) const = default;
    };

    std::vector<Line> lines;
    std::vector<Fill> fills;
    std::vector<Tag> tags;

    void append(const Overlay& other);
    void addOutline(const Polygon& polygon, const Stroke& stroke);
    void addEdges(const ConvexSolid& solid, const Stroke& stroke);
    void addEdges(const Bounds& box, const Stroke& stroke);
    void addFaces(const ConvexSolid& solid, Color color);
    void addFaces(const Bounds& box, Color color);
    void addArrow(const Vec3& from, const Vec3& to, const Stroke& stroke);
    /// Three rings at right angles.
    void addRings(const Vec3& center, double radius, const Stroke& stroke);
    /// A blocky figure that fills the player's box and faces along the yaw.
    void addFigure(const Bounds& box, double yaw, Color color);
    /// The player's figure, drone or ship. `box` is the body's, from its position.
    void addAvatar(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes, Color color);

    bool operator==(const Overlay&) const = default;
};

/// The sides of a box in the order -X, +X, -Y, +Y, -Z, +Z, each anticlockwise seen from outside.
std::array<Polygon, 6> sidesOf(const Bounds& box);

/// The facets of a sphere, each anticlockwise seen from outside.
std::vector<Polygon> facetsOf(const Vec3& center, double radius);

} // namespace brushwalk
