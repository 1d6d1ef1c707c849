#pragma once

#include <cstdint>

namespace brushwalk {

/// A way of drawing a mesh: its shaders, its states and its turn in the frame.
enum class Pass : std::uint8_t {
    Opaque,
    /// A terrain's second material, blended over its first. It draws `SurfaceVertex`.
    Overpaint,
    Edges,
    Sky,
    SeeThrough,
    Highlight,
    Lines,
    LinesOnTop,
    FillsOnTop,
    Hud,
    SkyFaces,
    Tint,
    Statistics,
    ContactShadows,
    // These draw `SurfaceVertex`.
    Textured,
    CutOut,
    Translucent
};

} // namespace brushwalk
