#pragma once

#include "tests/support/Levels.h"

namespace brushwalk::test {

/// Fills the doorway of `twoRooms`.
inline const Bounds twoRoomsDoorway{{0, 0, -64}, {32, 256, 64}};

/// The spawn is in the west room, and the goal "end" in the east one. The floor's three parts are the first brushes:
/// the west room's, the east room's, and a strip along the east wall.
inline Map twoRooms()
{
    Map map = mapFrom("\"entities\": []");
    for (const Bounds& box : {Bounds{{-256, -16, -192}, {0, 0, 192}},
                              {{0, -16, -192}, {192, 0, 192}},
                              {{192, -16, -192}, {288, 0, 192}},
                              {{-272, -16, -192}, {-256, 256, 192}},
                              {{288, -16, -192}, {304, 256, 192}},
                              {{-272, -16, -208}, {304, 256, -192}},
                              {{-272, -16, 192}, {304, 256, 208}},
                              {{0, 0, -192}, {32, 256, -64}},
                              {{0, 0, 64}, {32, 256, 192}}}) {
        addBox(map, box.min, box.max);
    }
    addEntity(map, R"("class": "spawn", "position": [-192, 0, 0])");
    addEntity(map, R"("class": "goal", "name": "end", "position": [140, 20, 0])");
    return map;
}

} // namespace brushwalk::test
