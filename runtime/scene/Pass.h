#pragma once

#include <cstdint>

namespace brushwalk {

/// A way of drawing a mesh: its shaders, its states and its turn in the frame.
enum class Pass : std::uint8_t {
    Opaque,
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
    // These draw `SurfaceVertex`.
    Textured,
    CutOut,
    Translucent
};

} // namespace brushwalk
