#pragma once

#include "runtime/map/MapFile.h"

namespace brushwalk::test {

/// A map from the members of a `.bwmap`, less `format` and `version`. Throws when it cannot be read.
Map mapFrom(std::string_view members);

Id addBrush(Map& map, const BrushShape& shape, Contents flags = contents::solid);
Id addBox(Map& map, const Vec3& min, const Vec3& max, Contents flags = contents::solid);
/// A wide floor whose top is at height 0.
Id addFloor(Map& map);
Map floorOnly(std::string_view preset = "default");
/// An entity of one box, from the members of its JSON object; without a box, a point.
Id addEntity(Map& map, std::string_view members, const std::optional<Bounds>& box = std::nullopt);
/// The presets that walk under the first-person camera.
inline constexpr std::array<std::string_view, 3> walkerPresets{"default", "classic", "quake"};
/// Overrides the player with the members of a `player` object.
void setPlayer(Map& map, std::string_view members);

BrushShape shapeOf(std::span<const PlanePoints> planes);
/// The box turned about the upright axis through the origin, then moved.
BrushShape turnedBox(const Bounds& box, double yaw, const Vec3& offset = Vec3{0});
/// A wedge whose foot lies along X at `foot`, and which rises towards -Z to `height` above it.
BrushShape ramp(const Vec3& foot, double degrees, double height);

/// Of the brushes of `ids` and all that those hold.
double volumeOf(const Map& map, const std::set<Id>& ids);

} // namespace brushwalk::test
