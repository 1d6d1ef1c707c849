#pragma once

#include "runtime/map/Map.h"

// One small hall, and things to put in it for a survey to cope with.
namespace brushwalk::test {

/// Walls and a roof around X from -400 to 400 and Z from -200 to 200, with the spawn at the west end.
Map shell(std::string_view preset = "default");
/// Walls and a roof around the box, and no floor.
void addWallsAround(Map& map, const Bounds& inside);
/// Floor across the hall, between two values of X.
Id addSlab(Map& map, double west, double east, double top);
/// The shell with a floor at height 0.
Map hall(std::string_view preset = "default");
/// At the east end, over a floor of this height.
Id addGoal(Map& map, double height);
/// Across the hall at X = 0, with an opening whose middle is at Z = 13.
void addPartition(Map& map, double width, double sill, double lintel);
/// A partition with a door named "gate", which stays open for `wait`.
void addGate(Map& map, std::string_view wait);
void addButton(Map& map, std::string_view target, const Vec3& low);
// `properties` is JSON without its braces.
Id addBrushEntity(Map& map, std::string_view className, std::string_view name, const std::string& properties,
                  const Bounds& box);
Id addPoint(Map& map, std::string_view className, std::string_view name, const Vec3& position,
            const std::string& properties = {});
/// A wall across the hall, with a door in it.
void addDoorway(Map& map, double x, double floor, std::string_view name, const std::string& properties);
/// Connections that do one thing to the target, and another some seconds later.
std::string pulse(std::string_view target, std::string_view first, std::string_view then, double seconds);
/// A ledge up to X = 400 with the spawn, and lava as far as X = 2,000. An island rises out of that, up to `top`.
Map lakeWith(const Bounds& top, double halfWidth = 100);
/// A map of boxes, turned about the origin.
Map turned(Map map, double yaw);
/// A level whose goal takes this one thing to get to.
Map levelThatTakes(std::string_view skill);

} // namespace brushwalk::test
