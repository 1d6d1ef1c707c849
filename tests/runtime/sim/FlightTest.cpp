#include "runtime/base/JsonWriter.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::flightSuite {
namespace {

constexpr Input ahead{.forward = 1};

Map space(std::string_view preset)
{
    Map map;
    map.apply({.player = PlayerSettings(preset)});
    return map;
}

} // namespace

class FlightTest : public QObject {
    Q_OBJECT

private slots:
    void theDroneTurnsAboutItsOwnAxes()
    {
        Trial trial(space("drone"));
        QCOMPARE(trial.run(60, ahead).position, Vec3(0, 0, -240));
        QCOMPARE(trial.state().motion, Motion::Flying);
        QCOMPARE(trial.run(60).camera, Vec3(0, 0, -240));
        COMPARE_NEAR(trial.run(30, {.roll = 3}).look().right, Vec3(0, -1, 0), 1e-9);
        COMPARE_NEAR(trial.state().roll(), 90.0, 1e-9);
        COMPARE_NEAR(trial.run(30, {.yaw = 3}).look().forward, Vec3(0, 1, 0), 1e-9);
        COMPARE_NEAR(trial.run(60, {.pitch = 3}).look().forward, Vec3(0, -1, 0), 1e-9);
        COMPARE_NEAR(trial.run(1, ahead).velocity, Vec3(0, -240, 0), 1e-9);
    }

    void theDroneStopsOrSlides()
    {
        for (const std::string response : {"stop", "slide"}) {
            Map map;
            setPlayer(map, R"("preset": "drone", "response": )" + toJson(response));
            for (int piece = -8; piece < 8; ++piece) {
                addBox(map, {piece * 64, -500, -200}, {piece * 64 + 64, 500, -100});
            }
            Trial trial(map, {.yaw = -45});
            COMPARE_NEAR(trial.run(120, ahead).position, Vec3(response == "stop" ? 70 : 480 * sinDegrees(45), 0, -70),
                         1.0 / 16);
        }
    }

    void theShipHasInertiaAndDamping()
    {
        Trial trial(space("ship"));
        QCOMPARE(trial.state().camera, Vec3(0, 100, 500));
        COMPARE_NEAR(trial.run(1, ahead).velocity.z, -25 * 0.97, 1e-9);
        const Vec3 fast = trial.run(60, ahead).velocity;
        COMPARE_NEAR(trial.run(10, {.yaw = 9}).velocity, fast * std::pow(0.97, 10), 1e-9);
        QCOMPARE(trial.run(1, {.reset = true}).position, Vec3(0));
        QCOMPARE(trial.state().look().forward, Vec3(0, 0, -1));
    }

    void theShipYawsAboutTheWorldAndInReverseUpsideDown()
    {
        Trial banked(space("ship"));
        banked.run(1, {.roll = 60});
        COMPARE_NEAR(banked.run(30, {.yaw = 3}).look().forward, Vec3(-1, 0, 0), 1e-9);
        Trial inverted(space("ship"));
        COMPARE_NEAR(inverted.run(60, {.roll = 3}).camera, Vec3(0, -100, 500), 1e-9);
        COMPARE_NEAR(inverted.run(30, {.yaw = 3}).look().forward, Vec3(1, 0, 0), 1e-9);
    }

    void randomFlightAmongRocksAndMoversStaysOutside()
    {
        Random random(21);
        for (const std::string_view preset : {"drone", "ship"}) {
            Map map;
            setPlayer(map, R"("response": "slide", "preset": )" + toJson(preset));
            for (const Plane& side : planesOf(Bounds::around(Vec3{0}, 1200))) {
                addBrush(map, BrushShape::box(Bounds::around(side.normal * 1200.0, 600)));
            }
            for (int count = 0; count < 40; ++count) {
                addBrush(map, turnedBox(Bounds::around(Vec3{0}, 50), random.between(0, 90), random.offset(600)));
            }
            addEntity(map, R"("class": "platform", "properties": {"spin": 50, "axis": "z"})",
                      Bounds{{-500, -20, -200}, {500, 20, 0}});
            addEntity(
                map,
                R"("class": "actor", "properties": {"path": [[400, 0, 400]], "spheres": [{"center": [0, 0, 0], "radius": 150}]})");
            Trial trial(map, {{0, 300, 300}});
            for (int stretch = 0; stretch < 1000; ++stretch) {
                trial.run(20, random.anyInput());
            }
            QVERIFY(trial.responded(Response::Slide) && trial.responded(Response::Pushed) && trial.events.empty());
        }
    }
};

REGISTER_SUITE(FlightTest);

} // namespace brushwalk::test::flightSuite

#include "FlightTest.moc"
