#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// Each kind of brush has its own pattern as well as its own colour, so that colour vision is not needed.
/// The shaders use these numbers.
enum class Pattern : std::uint8_t { Grid, Flat, Streaks, Waves, Stripes, Dots, Mesh, Plain, Rungs };

struct BrushLook {
    /// The kind of brush, as the outliner calls it.
    std::string_view name;
    Pattern pattern = Pattern::Grid;
    /// Grid faces take their material's tint and only the opacity from here.
    Color color;
    bool drawnInPlay = true;

    bool isOpaque() const { return color.alpha == 255; }
};

BrushLook lookOf(Contents flags);
/// As its contents look, unless its entity makes it a volume or leaves it out of play.
BrushLook lookOf(const Map& map, const Brush& brush);

/// Whether the face shows an image. A window or a liquid without a material keeps its pattern.
bool isTextured(const BrushLook& look, const Face& face);
/// The opacity of a textured face.
std::uint8_t opacityOf(Contents flags);
/// How strongly a face lights its surroundings; empty for one that does not glow.
std::optional<double> glowOf(const Map& map, Contents flags, const std::string& material);
bool glows(const Map& map, const Brush& brush);
/// What lies over the view of an eye inside these contents; wholly transparent for air.
Color tintWithin(Contents flags);

bool mayMove(const Entity& entity);
/// Whether it is a prop, an actor or an item. Signs, goals and checkpoints stay bright, since they lead the player.
bool isLitAsBody(const Entity& entity);

Bounds boundsOf(const Polygon& polygon);

/// Around a brush, a patch or a point entity as the map's drawing has it. Empty for all else, and for a spawn: its
/// colour depends on the brushes around it, so the editor draws it as an overlay.
std::optional<Bounds> drawnBounds(const Map& map, Id id);

} // namespace brushwalk
