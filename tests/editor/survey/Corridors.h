#pragma once

#include "tests/editor/survey/Halls.h"
#include "tests/support/Levels.h"

// One long corridor along X, for races against timers.
namespace brushwalk::test::corridors {

inline Bounds across(double west, double east)
{
    return {{west, 0, -120}, {east, 400, 120}};
}

/// From X = 0 to 1,600, with the floor from `west` on.
inline Map raceTrack(double spawn, double west = 0)
{
    Map map;
    addWallsAround(map, {{0, -320, -120}, {1600, 400, 120}});
    addBox(map, {0, -320, -120}, {1600, -300, 120});
    addBox(map, {west, -300, -120}, {1600, 0, 120});
    addPoint(map, "spawn", "", {spawn, 0, 0});
    return map;
}

inline void addExit(Map& map, double x, const std::string& more = {})
{
    addPoint(map, "goal", "out", {x, 30, 0}, R"("exit": true)" + more);
}

inline void addSwitch(Map& map, double x, const std::string& properties)
{
    addBrushEntity(map, "button", "", properties, {{x - 16, 90, 112}, {x + 16, 122, 120}});
}

} // namespace brushwalk::test::corridors
