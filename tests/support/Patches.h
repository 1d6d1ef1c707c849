#pragma once

#include "runtime/map/Map.h"

namespace brushwalk::test {

/// A patch whose control point in a row and a column is `pointAt(row, column)`.
template <typename PointAt>
Id addPatch(Map& map, int rows, int columns, const PointAt& pointAt, const std::string& material = {}, Id owner = noId)
{
    Patch patch{map.newIdentity(), owner, material};
    for (int row = 0; row < rows; ++row) {
        patch.rows.emplace_back();
        for (int column = 0; column < columns; ++column) {
            patch.rows.back().push_back({pointAt(row, column)});
        }
    }
    MapChange change;
    change.put(patch);
    map.apply(change);
    return patch.id;
}

/// Upright and flat, 512 wide and high, across the way along -Z.
inline Id addScreen(Map& map, double z, const std::string& material = {}, Id owner = noId)
{
    return addPatch(
        map, 3, 3, [&](int row, int column) { return Vec3{256 * column - 256, 256 * row, z}; }, material, owner);
}

/// A closed upright wall around the origin, as Radiant's cylinder.
inline Id addCylinder(Map& map, double radius, double height)
{
    constexpr std::array<Vec2, 8> ring{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    return addPatch(map, 3, 9, [&](int row, int column) {
        const Vec2 point = ring.at(column % 8) * radius;
        return Vec3{point.x, height * row / 2, point.y};
    });
}

} // namespace brushwalk::test
