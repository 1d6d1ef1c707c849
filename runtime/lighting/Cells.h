#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// What a chunk holds: one entity that moves, or all else in one cube of space.
struct Cell {
    Id moving = noId;
    std::array<int, 3> cube{};

    static Cell around(const Vec3& point, double cubeSize);

    auto operator<=>(const Cell&) const = default;
};

/// Smaller cubes cull better, but Qt3D spends time and memory on every batch.
inline constexpr double smallestCube = 1024;

double cubeSizeFor(const Map& map);

} // namespace brushwalk
