#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::swimmerSuite {
namespace {

/// Two banks, and a pool 400 deep between X = 600 and 1,000. The spawn is on the west bank.
Map poolWithWaterUpTo(double surface)
{
    Map map;
    addWallsAround(map, {{200, -600, 200}, {1400, 1000, 400}});
    addBox(map, {200, -600, 200}, {600, 0, 400});
    addBox(map, {600, -600, 200}, {1000, -400, 400});
    addBox(map, {1000, -600, 200}, {1400, 0, 400});
    addBox(map, {600, -400, 200}, {1000, surface, 400}, contents::empty | contents::water);
    addPoint(map, "spawn", "", {300, 0, 300});
    return map;
}

} // namespace

/// A swimmer does not stay where it is.
class SwimmerTest : public QObject {
    Q_OBJECT

private slots:
    void swimsOnAfterAPlungeFromAnyHeight()
    {
        for (int surface = -60; surface >= -200; surface -= 10) {
            Map map = poolWithWaterUpTo(surface);
            addBox(map, {994, -400, 260}, {1000, 0, 340}, contents::solid | contents::ladder);
            addPoint(map, "goal", "out", {1300, 0, 300}, R"("exit": true)");
            verifyFound(map, "");
        }
    }

    void findsATightWayUnderWater_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("way");
        for (const std::string_view preset : walkerPresets) {
            for (const char* way : {"along the floor", "through the wall", "along the roof", "up", "down"}) {
                QTest::addRow("%s, %s", std::string(preset).c_str(), way) << QString::fromUtf8(preset) << way;
            }
        }
    }
    void findsATightWayUnderWater()
    {
        QFETCH(QString, preset);
        QFETCH(QString, way);
        for (int step = 0; step < 6; ++step) {
            for (const double spare : {8.0, -1.0}) {
                Map map = mapFrom(R"("player": {"preset": )" + toJson(preset.toStdString()) + "}");
                const double low = 7.3 * step;
                const Bounds tank{{0, low, 0}, {500, low + 600, 240}};
                addWallsAround(map, tank);
                addBox(map, {0, low - 20, 0}, {500, low, 240});
                addBox(map, tank.min, tank.max, contents::empty | contents::water);
                const Vec3 body = map.player().box().size();
                const Vec3 lower{60, low + 40, 60};
                const Vec3 upper{440, low + 400, 60};
                addPoint(map, "spawn", "", way == "down" ? upper : lower);
                addPoint(map, "goal", "out", way == "down" ? lower : upper, R"("exit": true)");
                if (way == "up" || way == "down") {
                    const Bounds hole{{200 + low, low + 280, 140 - low},
                                      {200 + low + body.x + spare, low + 340, 140 - low + body.z + spare}};
                    addBox(map, {0, hole.min.y, 0}, {hole.min.x, hole.max.y, 240});
                    addBox(map, {hole.max.x, hole.min.y, 0}, {500, hole.max.y, 240});
                    addBox(map, {0, hole.min.y, 0}, {500, hole.max.y, hole.min.z});
                    addBox(map, {0, hole.min.y, hole.max.z}, {500, hole.max.y, 240});
                } else {
                    const double height = body.y * map.player().crouchFactor + spare;
                    const double sill =
                        low + (way == "along the floor" ? 0 : (way == "along the roof" ? 600 - height : 250));
                    addBox(map, {200, low - 20, 0}, {300, sill, 240});
                    addBox(map, {200, sill + height, 0}, {300, low + 620, 240});
                }
                verifyFound(map, spare > 0 ? "" : "unreachable", spare > 0);
            }
        }
    }

    void provesAWaitUnderWater()
    {
        for (int sill = -180; sill >= -220; sill -= 10) {
            Map map = poolWithWaterUpTo(-30);
            setPlayer(map, R"("preset": "classic")");
            addPoint(map, "goal", "out", {220, 0, 300}, R"("exit": true)");
            addBrushEntity(map, "button", "", R"("target": "hatch")", {{600, -310, 280}, {610, -270, 320}});
            addBox(map, {780, static_cast<double>(sill), 200}, {820, 1000, 400});
            addBrushEntity(map, "door", "hatch", R"("wait": 6)",
                           {{790, -400, 200}, {810, static_cast<double>(sill), 400}});
            verifyFound(map, "trap");
        }
    }

    void racesBackUnderWater()
    {
        Map map = poolWithWaterUpTo(-30);
        addBox(map, {770, -150, 200}, {830, 1000, 400});
        addBrushEntity(map, "trigger", "", R"("once": true, "target": "gate")", {{280, 0, 200}, {320, 400, 400}});
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1)", {{490, 0, 200}, {510, 240, 400}});
        addBox(map, {490, 240, 200}, {510, 1000, 400});
        addBrushEntity(map, "trigger", "",
                       R"("once": true, "connections": [{"target": "gate", "do": "close", "delay": 6.5}])",
                       {{1200, 0, 200}, {1240, 400, 400}});
        addPoint(map, "goal", "out", {1380, 0, 300}, R"("exit": true)");
        verifyFound(map, "softlock");
    }
};

REGISTER_SUITE(SwimmerTest);

} // namespace brushwalk::test::swimmerSuite

#include "SwimmerTest.moc"
