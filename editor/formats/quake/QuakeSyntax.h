#pragma once

#include "runtime/base/Problem.h"
#include "runtime/base/Progress.h"
#include "runtime/map/Brush.h"

namespace brushwalk {

// A Quake-family `.map` as it is written: Z up, with points clockwise seen from outside.

struct QuakeFace {
    /// QuArK's two are written as Standard faces, but their three points place the texture.
    enum class Style : std::uint8_t { Standard, Valve, Matrix, Quark1, Quark2 };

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
    /// A `brushDef3`, whose planes are written as equations and lie about its entity's `origin`.
    bool hasEquations = false;
    /// About faces that could be read only in part. They name no file.
    std::vector<Problem> warnings;
};

struct QuakeEntity {
    int line = 0;
    std::vector<std::pair<std::string, std::string>> keys;
    std::vector<QuakeBrush> brushes;
    /// Without identities, and still Z up.
    std::vector<Patch> patches;

    /// The last value of the key, as the compilers take it; empty when absent.
    std::string_view value(std::string_view key) const;
    bool has(std::string_view key) const;
    void set(std::string_view key, std::string text);
    void erase(std::string_view key);
};

/// Throws ReadFailure.
std::vector<QuakeEntity> parseQuakeEntities(std::string_view text, const Progress& progress = {});

/// Our axes from Quake's. The winding is kept.
inline Vec3 fromQuakeAxes(const Vec3& vector)
{
    return Vec3{vector.x, vector.z, -vector.y} + 0.0;
}

inline Vec3 toQuakeAxes(const Vec3& vector)
{
    return Vec3{vector.x, -vector.z, vector.y} + 0.0;
}

/// In Quake's axes. Empty when the points lie on one line.
inline std::optional<Plane> planeOf(const QuakeFace& face)
{
    return Plane::through({face.points[0], face.points[2], face.points[1]});
}

} // namespace brushwalk
