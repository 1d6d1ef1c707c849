#pragma once

#include "runtime/map/Brush.h"
#include "runtime/map/Player.h"

namespace brushwalk {

enum class ShapeKind : std::uint8_t { Box, Wedge, Cylinder, Cone, Sphere, Arch, Stairs, Spiral, Room };

/// In the order of ShapeKind.
inline constexpr std::array<std::string_view, 9> shapeNames{"Box",  "Wedge",  "Cylinder",      "Cone", "Sphere",
                                                            "Arch", "Stairs", "Spiral Stairs", "Room"};

struct ShapeOptions {
    static constexpr int fewestSides = 3;
    static constexpr int mostSides = 40;

    ShapeKind kind = ShapeKind::Box;
    /// The number of sides in a whole circle.
    int sides = 12;
    /// The thickness of an arch or of a room's walls, or the radius of a spiral's post.
    double thickness = 16;
    /// The most that a step may rise; 0 for what the player can climb.
    double riser = 0;
    /// Degrees that a spiral winds to the left.
    double winding = 270;
    /// A cylinder or a cone points along the heading, and not up.
    bool lying = false;

    /// The riser in use: by default the largest power of two that is no more than the player's step.
    double riserFor(const Player& player) const;
};

/// The brushes of a shape that fills the box. `heading` is a horizontal axis, along which a wedge or stairs rise
/// and an arch is passed through.
/// Refused with the end of the sentence "The shape ...".
Result<std::vector<BrushShape>> makeShape(const ShapeOptions& options, const Bounds& box, const Vec3& heading,
                                          const Player& player, const std::string& material);

} // namespace brushwalk
