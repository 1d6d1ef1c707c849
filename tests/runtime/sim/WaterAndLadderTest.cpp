#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::waterAndLadderSuite {
namespace {

constexpr Input ahead{.forward = 1};

/// Water up to height 0 in two layers over a floor at -600, with a bank from Z = -300 on.
Map pool(std::string_view preset, double bankHeight)
{
    Map map;
    map.apply({.player = PlayerSettings(preset)});
    addBox(map, {-900, -616, -900}, {900, -600, 900});
    addBox(map, {-900, -600, -900}, {900, -200, 900}, contents::empty | contents::water);
    addBox(map, {-900, -200, -900}, {900, 0, 900}, contents::empty | contents::water);
    addBox(map, {-900, -600, -9000}, {900, bankHeight, -300});
    return map;
}

/// A tower 400 high with a ladder on its near side: one of its own solid brushes, or a volume.
Map tower(std::string_view preset, bool solidLadder)
{
    Map map = floorOnly(preset);
    addBox(map, {-500, 0, -9000}, {500, 400, -100});
    addBox(map, {-24, 0, -100}, {24, 400, solidLadder ? -96 : -84},
           contents::ladder | (solidLadder ? contents::solid : 0));
    return map;
}

} // namespace

class WaterAndLadderTest : public QObject {
    Q_OBJECT

private slots:
    void aSwimmerFloatsWithItsEyesOutAndDives()
    {
        for (const std::string_view preset : walkerPresets) {
            Trial trial(pool(preset, 0), {{0, 300, 0}});
            const State afloat = trial.run(900);
            QCOMPARE(afloat.motion, Motion::Swimming);
            COMPARE_NEAR(afloat.position.y, -0.7 * trial.map.player().maxs.y, 1.0);
            QVERIFY(afloat.camera.y > 0);
            for (int tick = 0; tick < 60; ++tick) {
                QCOMPARE(trial.run(1, {.strafe = 1, .jump = true}).motion, Motion::Swimming);
                COMPARE_NEAR(trial.state().position.y, afloat.position.y, 1e-6);
            }
            trial.run(60);
            COMPARE_NEAR(trial.run(90, {.crouch = true}).velocity.y, -trial.map.player().swimSpeed, 1e-6);
            trial.run(1, {.yaw = 180, .pitch = 30});
            COMPARE_NEAR(trial.run(40, ahead).velocity, trial.state().look().forward * trial.map.player().swimSpeed,
                         1e-6);
        }
    }

    void aSwimmerClimbsOutOntoALowBankOnly()
    {
        for (const std::string_view preset : walkerPresets) {
            const double limit = PlayerSettings(preset).values().waterExitHeight;
            for (const double height : {-10.0, 0.0, limit - 1, limit + 1}) {
                Trial trial(pool(preset, height), {{0, -130, 0}, 10});
                trial.run(200);
                trial.run(300, ahead);
                QCOMPARE(trial.state().motion, height > limit ? Motion::Swimming : Motion::Standing);
                QCOMPARE(trial.state().position.y == height, height < limit);
            }
        }
    }

    void shallowWaterIsWadedAndABeachWalkedUp()
    {
        Map map = pool("default", -599);
        addBrush(map, ramp({0, -600, 900}, 30, 700));
        Trial trial(map, {{0, -130, 700}});
        QCOMPARE(trial.run(5).motion, Motion::Swimming);
        while (trial.state().position.y < 0 && trial.state().tick < 600) {
            trial.run(1, ahead);
        }
        QCOMPARE(trial.state().motion, Motion::Standing);
        COMPARE_NEAR(trial.state().velocity.z, -240.0, 1e-6);
    }

    void aLadderIsClimbedHeldAndLeft()
    {
        for (const std::string_view preset : walkerPresets) {
            for (const bool solid : {false, true}) {
                const Map map = tower(preset, solid);
                Trial trial(map, {{0, 0, -40}, 15});
                QCOMPARE(trial.run(60, ahead).motion, Motion::Climbing);
                COMPARE_NEAR(trial.state().velocity, worldUp * map.player().climbSpeed, 1e-9);
                const State halfway = trial.run(1);
                QCOMPARE(trial.run(60).position, halfway.position);
                QCOMPARE(trial.run(180, ahead).position.y, 400.0);
                QCOMPARE(trial.state().motion, Motion::Standing);

                trial.simulation.restore(halfway);
                QCOMPARE(trial.run(120, {.forward = -1}).position.y, 0.0);
                QVERIFY(trial.state().position.z > 0);

                trial.simulation.restore(halfway);
                QCOMPARE(trial.run(1, {.jump = true}).motion, Motion::Jumping);
                QCOMPARE(trial.run(90, {.forward = -1}).motion, Motion::Standing);
            }
        }
    }

    void aLadderIsNotClimbedByBrushingPast()
    {
        Trial trial(tower("default", true), {{200, 0, -75}, 90});
        QVERIFY(trial.run(120, ahead).position.x < -200);
        QVERIFY(trial.alwaysStood());
    }

    void aPlayerWhoBacksOffTheTopCatchesTheLadder()
    {
        Trial trial(tower("default", true), {{0, 400, -90}});
        while (trial.state().motion == Motion::Standing) {
            trial.run(1, {.forward = -1});
        }
        QCOMPARE(trial.run(10, {.forward = -1}).motion, Motion::Climbing);
    }

    void aLadderThatStandsFreeIsClimbedToItsTop()
    {
        Map map = floorOnly();
        addBox(map, {-24, 0, -116}, {24, 400, -100}, contents::ladder);
        Trial trial(map);
        QVERIFY(trial.run(300, ahead).position.z < -200);
        QVERIFY(trial.peak() > 360);
    }
};

REGISTER_SUITE(WaterAndLadderTest);

} // namespace brushwalk::test::waterAndLadderSuite

#include "WaterAndLadderTest.moc"
