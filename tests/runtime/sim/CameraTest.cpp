#include "runtime/sim/Camera.h"

#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::cameraSuite {

class CameraTest : public QObject {
    Q_OBJECT

private slots:
    void theFollowCameraLagsAndCatchesUp()
    {
        Map map = floorOnly();
        setPlayer(map, R"("camera": "follow", "followLag": 0.9)");
        Trial trial(map);
        trial.run(200, {.forward = 1});
        COMPARE_NEAR(trial.state().camera - trial.state().position, Vec3(0, 240, 320 + 4 * 9), 1e-3);
        trial.run(200);
        COMPARE_NEAR(trial.state().camera - trial.state().position, Vec3(0, 240, 320), 1e-9);
        QCOMPARE(trial.run(1, {.reset = true}).camera, Vec3(0, 240, 320));
    }

    void inACornerTheNearPlaneStaysOutsideAndTheCameraStill()
    {
        Map map = floorOnly();
        setPlayer(map, R"("camera": "follow", "followOffset": [60, 200, 250])");
        addBox(map, {100, 0, -900}, {200, 900, 900});
        addBox(map, {-900, 0, 100}, {900, 900, 200});
        addBox(map, {0, 0, -20}, {16, 900, -4});
        Trial trial(map, {{60, 0, 60}, 45});
        trial.run(60, {.forward = -1});
        for (int tick = 0; tick < 360; ++tick) {
            const State previous = trial.state();
            trial.run(1, {.yaw = 1});
            for (const double back : {0.0, 0.3, 0.7}) {
                const Frame frame = frameBetween(trial.simulation.body(), previous, trial.state(), back);
                const double rise = sinDegrees(55) / cosDegrees(55);
                for (const Vec3& corner : {Vec3{2, 1, 0}, Vec3{-2, 1, 0}, Vec3{2, -1, 0}, Vec3{-2, -1, 0}}) {
                    const Vec3 point =
                        frame.camera + frame.view.toWorld(corner * rise + Vec3{0, 0, -1}) * nearPlaneFor(110, 2);
                    QCOMPARE(trial.world.contentsAt(point), 0U);
                }
            }
            const Vec3 rest = trial.state().camera;
            QCOMPARE(trial.run(2).camera, rest);
        }
    }

    void inASmallRoomTheFollowCameraShowsHeadAndFeet()
    {
        for (const auto& [preset, half, height] : {std::tuple("default", 160.0, 256.0), {"quake", 64.0, 128.0}}) {
            Map map = floorOnly(preset);
            addBox(map, {-900, height, -900}, {900, 900, 900});
            for (const double side : {-half - 100, half}) {
                addBox(map, {side, 0, -900}, {side + 100, 900, 900});
                addBox(map, {-900, 0, side}, {900, 900, side + 100});
            }
            Trial trial(map);
            trial.run(1, {.swapCamera = true});
            const Bounds room = Bounds{{-half, 0, -half}, {half, height, half}}.grown(-10);
            for (int tick = 0; tick < 720; ++tick) {
                const State previous = trial.state();
                trial.run(1, {.forward = tick < 360 ? 0.0 : -1.0, .yaw = 1});
                const Frame frame = frameBetween(trial.simulation.body(), previous, trial.state(), 0.5);
                QVERIFY2(room.contains(frame.camera), readable(frame.camera).c_str());
                for (const double up : {0.0, map.player().maxs.y}) {
                    const Vec3 way = frame.position + worldUp * up - frame.camera;
                    const double offCentre =
                        atan2Degrees(glm::dot(way, frame.view.up), glm::dot(way, frame.view.forward));
                    COMPARE_NEAR(offCentre, 0.0, map.player().fieldOfView / 2);
                }
            }
        }
    }

    void underALowCeilingTheFollowCameraKeepsItsDistance()
    {
        Map map = floorOnly();
        setPlayer(map, R"("camera": "follow")");
        addBox(map, {-900, 200, -900}, {900, 900, 900});
        const Trial trial(map);
        QVERIFY(trial.state().camera.z < 130);
        COMPARE_NEAR(frameBetween(trial.simulation.body(), trial.state(), trial.state(), 0).camera, Vec3(0, 186, 320),
                     0.1);
    }

    void aFrameLiesBetweenItsTicks()
    {
        Trial trial(floorOnly("ship"), {{0, 900, 0}});
        const State previous = trial.state();
        trial.run(1, {.forward = 1, .roll = 40});
        const Frame frame = frameBetween(trial.simulation.body(), previous, trial.state(), 0.5);
        COMPARE_NEAR(frame.position, (previous.position + trial.state().position) / 2.0, 1e-9);
        COMPARE_NEAR(frame.view.right, Vec3(cosDegrees(20), -sinDegrees(20), 0), 1e-9);
    }

    void theTopCameraSeesUnderACeiling()
    {
        Map map = floorOnly("topdown");
        addBox(map, {-100, 300, -100}, {100, 400, 100});
        for (const double x : {0.0, 500.0}) {
            const Trial trial(map, {{x, 0, 0}});
            COMPARE_NEAR(frameBetween(trial.simulation.body(), trial.state(), trial.state(), 0).cutAway,
                         x == 0 ? 600.0 : 0.0, 0.1);
        }
    }
};

REGISTER_SUITE(CameraTest);

} // namespace brushwalk::test::cameraSuite

#include "CameraTest.moc"
