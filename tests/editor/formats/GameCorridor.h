#pragma once

#include "runtime/sim/Start.h"
#include "tests/editor/formats/QuakeSamples.h"
#include "tests/support/Trial.h"
#include <QStringList>

namespace brushwalk::test::corridor {

/// A brush between two corners, in the games' axes.
inline QString block(const Vec3& min, const Vec3& max, const QString& texture = "wall")
{
    QString text = "{\n";
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool isMax : {false, true}) {
            const Vec3 corner = isMax ? max : min;
            const Vec3 one = axisVector((axis + (isMax ? 2 : 1)) % 3);
            const Vec3 other = axisVector((axis + (isMax ? 1 : 2)) % 3);
            for (const Vec3& point : {corner, corner + one, corner + other}) {
                text += QString("( %1 %2 %3 ) ").arg(point.x).arg(point.y).arg(point.z);
            }
            text += texture + " 0 0 0 1 1\n";
        }
    }
    return text + "}\n";
}

/// From "key=value key=value".
inline QString keysOf(const QString& keys)
{
    QString text;
    for (const QString& pair : keys.split(' ', Qt::SkipEmptyParts)) {
        text += QString("\"%1\" \"%2\"\n").arg(pair.section('=', 0, 0), pair.section('=', 1).replace(',', ' '));
    }
    return text;
}

/// A brush entity that fills the corridor from `x` on, for 16 units.
inline QString across(const QString& className, const QString& keys = {}, double x = 512,
                      const QString& texture = "wall")
{
    return entity(className, keysOf(keys) + block({x, -64, 0}, {x + 16, 64, 128}, texture));
}

inline QString point(const QString& className, const QString& keys = {}, double x = 0, double z = 40)
{
    return entity(className, keysOf(keys) + QString("\"origin\" \"%1 0 %2\"").arg(x).arg(z));
}

/// It runs along +X from -64 to 1024, is 128 wide, and has a start at 0 that looks along it.
inline QString text(const QString& title, const QString& entities, const QString& world = {}, double height = 128)
{
    const QString shell = block({-80, -80, -16}, {1040, 80, 0}) + block({-80, -80, height}, {1040, 80, height + 16}) +
                          block({-80, -80, 0}, {1040, -64, height}) + block({-80, 64, 0}, {1040, 80, height}) +
                          block({-80, -64, 0}, {-64, 64, height}) + block({1024, -64, 0}, {1040, 64, height});
    return (title.isEmpty() ? "" : "// Game: " + title + "\n") + entity("worldspawn", world + shell) +
           point("info_player_start", "angle=0") + entities;
}

inline Map level(const QString& title, const QString& entities, const QString& world = {})
{
    return imported(text(title, entities, world)).value().map;
}

/// What becomes of a player who walks down the corridor for eight seconds.
inline QString walkedThrough(const Map& map)
{
    Trial trial(map, placementAt(*map.spawns().front()));
    trial.run(480, {.forward = 1});
    if (trial.met(Event::Kind::Goal) || std::ranges::any_of(trial.events, &Event::isDeath)) {
        return trial.met(Event::Kind::Goal) ? "exits" : "dies";
    }
    return trial.state().position.x > 1000 ? "passes" : "blocked";
}

inline QString trip(const QString& keys, double x = 128)
{
    return across("trigger_multiple", "wait=-1 " + keys, x);
}

inline QString gate(const QString& keys = {})
{
    return across("func_door", "angle=-1 wait=-1 targetname=gate " + keys);
}

} // namespace brushwalk::test::corridor
