#pragma once

#include "editor/formats/Progress.h"
#include "runtime/map/Brush.h"
#include "runtime/map/Problem.h"

namespace brushwalk {

// A Quake-family `.map` as it is written: Z up, with points clockwise seen from outside.

struct QuakeFace {
    enum class Style : std::uint8_t { Standard, Valve, Matrix };

    PlanePoints points{};
    std::string texture;
    Style style = Style::Standard;
    /// Valve: the axes. Matrix: its two rows, each ending in the offset.
    Vec3 u{0};
    Vec3 v{0};
    Vec2 offset{0};
    Vec2 scale{1};
    double rotation = 0;
    /// Nothing, Hexen 2's one number, or contents, flags and value, perhaps followed by a colour.
    std::vector<double> extra;
};

struct QuakeBrush {
    int line = 0;
    std::vector<QuakeFace> faces;
};

struct QuakeEntity {
    int line = 0;
    std::vector<std::pair<std::string, std::string>> keys;
    std::vector<QuakeBrush> brushes;
    /// Without identities, and still Z up.
    std::vector<Patch> patches;

    /// The last value of the key, as the compilers take it; empty when absent.
    std::string_view value(std::string_view key) const;
};

/// Throws ReadFailure.
std::vector<QuakeEntity> parseQuakeEntities(std::string_view text, const Progress& progress = {});

/// Our axes from Quake's. The winding is kept.
inline Vec3 fromQuakeAxes(const Vec3& vector)
{
    return Vec3{vector.x, vector.z, -vector.y} + 0.0;
}

} // namespace brushwalk
