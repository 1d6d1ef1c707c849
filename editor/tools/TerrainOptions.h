#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

struct TerrainOptions {
    enum class Mode : std::uint8_t { Draw, Raise, Lower, Smooth, Flatten, Hole, Paint };

    Mode mode = Mode::Raise;
    /// Units.
    double radius = 128;
    /// From 0 to 1.
    double strength = 0.5;
    /// The width of a new terrain's cells.
    double cell = 32;

    /// A map without terrain can only be given one.
    Mode modeIn(const Map& map) const { return map.terrainTileCount() == 0 ? Mode::Draw : mode; }
    TerrainOptions withinLimits() const;
    /// With a brush that is so many steps wider, or narrower.
    TerrainOptions widened(int steps) const;
};

/// In the order of TerrainOptions::Mode.
inline constexpr std::array<std::string_view, 7> terrainModeNames{"draw",    "raise", "lower", "smooth",
                                                                  "flatten", "hole",  "paint"};

} // namespace brushwalk
