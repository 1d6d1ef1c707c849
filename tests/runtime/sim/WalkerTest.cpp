#include "runtime/sim/Start.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test {
namespace {

constexpr Input ahead{.forward = 1};

Map plain(std::string_view preset = "default")
{
    Map map;
    addFloor(map);
    map.apply({.player = PlayerSettings(preset)});
    return map;
}

void addPresetRows()
{
    QTest::addColumn<std::string>("preset");
    for (const std::string_view name : playerPresetNames()) {
        QTest::newRow(std::string(name).c_str()) << std::string(name);
    }
}

} // namespace

/// The numbers that the player's keys promise.
class WalkerTest : public QObject {
    Q_OBJECT

private slots:
    void speeds_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<Input>("input");
        QTest::addColumn<int>("ticks");
        QTest::addColumn<Vec3>("velocity");
        const double diagonal = 240 / std::sqrt(2.0);
        QTest::newRow("walk") << "default" << ahead << 10 << Vec3(0, 0, -240);
        QTest::newRow("half stick") << "default" << Input{.strafe = 0.5} << 10 << Vec3(120, 0, 0);
        QTest::newRow("diagonal") << "default" << Input{.forward = -1, .strafe = -1} << 10
                                  << Vec3(-diagonal, 0, diagonal);
        QTest::newRow("run") << "default" << Input{.strafe = 1, .run = true} << 10 << Vec3(480, 0, 0);
        QTest::newRow("classic") << "classic" << ahead << 1 << Vec3(0, 0, -240);
        QTest::newRow("classic run") << "classic" << Input{.forward = 1, .run = true} << 1 << Vec3(0, 0, -480);
        QTest::newRow("classic back") << "classic" << Input{.forward = -1, .run = true} << 1 << Vec3(0, 0, 240);
        QTest::newRow("quake's first tick") << "quake" << ahead << 1 << Vec3(0, 0, -320.0 / 6);
        QTest::newRow("quake") << "quake" << Input{.forward = 1, .run = true} << 30 << Vec3(0, 0, -320);
    }
    void speeds()
    {
        QFETCH(QString, preset);
        QFETCH(Input, input);
        QFETCH(int, ticks);
        QFETCH(Vec3, velocity);
        Trial trial(plain(preset.toStdString()));
        trial.run(ticks, input);
        COMPARE_NEAR(trial.state().velocity, velocity, 1e-9);
        QCOMPARE(trial.run(60).velocity, Vec3(0));
        QCOMPARE(trial.state().position.y, 0.0);
        QVERIFY(trial.impacts.empty());
    }

    void turningAndThePitchLimit()
    {
        Trial trial(plain("classic"));
        trial.run(30, {.yaw = 3, .pitch = 3});
        QCOMPARE(trial.state().pitch, 51.57);
        QCOMPARE(trial.run(15, ahead).position, Vec3(-60, 0, 0));
    }

    void aJumpPeaksAtItsHeight_data() { addPresetRows(); }
    void aJumpPeaksAtItsHeight()
    {
        QFETCH(std::string, preset);
        Trial trial(plain(preset));
        QCOMPARE(trial.run(1, {.jump = true}).motion, Motion::Jumping);
        QCOMPARE(trial.run(90).motion, Motion::Standing);
        COMPARE_NEAR(trial.peak(), trial.map.player().jumpHeight, 0.05);
        QCOMPARE(trial.impacts.size(), 1U);
        QCOMPARE(trial.impacts[0].response, Response::Land);
        QCOMPARE(trial.state().position, Vec3(0));

        trial.run(200, {.jump = true});
        QCOMPARE(trial.impacts.size() > 2, trial.map.player().repeatJump);
    }

    void falling()
    {
        Trial free(plain(), {{0, 60000, 0}});
        free.run(60);
        COMPARE_NEAR(free.state().position.y, 60000 - 981.0 / 2, 1e-6);
        QCOMPARE(free.run(400).velocity.y, -5400.0);
        Trial steady(plain("classic"), {{0, 1000, 0}});
        QCOMPARE(steady.run(10).position.y, 940.0);
    }

    void onlyAStepOverTheLimitBlocks_data() { addPresetRows(); }
    void onlyAStepOverTheLimitBlocks()
    {
        QFETCH(std::string, preset);
        for (const double excess : {-0.01, 0.0, 0.01}) {
            for (const Input& input : {ahead, Input{.forward = 0.1}, Input{.forward = 1, .strafe = 0.7, .run = true}}) {
                Map map = plain(preset);
                const double height = map.player().stepHeight + excess;
                addBox(map, {-4000, 0, -4000}, {4000, height, -30});
                Trial trial(map);
                trial.run(200, input.forward < 1 && preset == "quake" ? Input{.forward = 0.2} : input);
                QCOMPARE(trial.state().position.y, excess > 0 ? 0 : height);
                QVERIFY(trial.alwaysStood());
            }
        }
    }

    void aStepNeedsHeadroomAndGround()
    {
        for (const double headroom : {174.99, 175.0}) {
            Map map = plain();
            addBox(map, {-500, 0, -500}, {500, 30, -50});
            addBox(map, {-500, 30 + headroom, -500}, {500, 400, 500});
            QCOMPARE(Trial(map).run(60, ahead).position.y, headroom < 175 ? 0.0 : 30.0);
        }
        Map map = plain();
        addBox(map, {-500, 0, -500}, {500, 80, -50});
        QCOMPARE(Trial(map).run(120, {.forward = 1, .jump = true}).position.z, -30 + tolerance::skin);
    }

    void aDropOfAStepIsWalkedDown()
    {
        for (const double height : {41.0, 41.5}) {
            Map map = plain();
            addBox(map, {-50, 0, -50}, {50, height, 50});
            Trial trial(map, {{0, height, 0}});
            QCOMPARE(trial.run(90, ahead).position.y, 0.0);
            QCOMPARE(trial.alwaysStood(), height == 41);
        }
    }

    void aWallIsSlidAlongOrStoppedAt()
    {
        for (const std::string_view preset : {"default", "classic"}) {
            Map map = plain(preset);
            const Id wall = addBox(map, {-4000, 0, -200}, {4000, 500, -100});
            Trial trial(map, {.yaw = -45});
            trial.run(120, ahead);
            const bool stops = preset == "classic";
            COMPARE_NEAR(trial.state().velocity, Vec3(stops ? 0 : 240 * sinDegrees(45), 0, 0), 1e-6);
            COMPARE_NEAR(trial.state().position.z, -80.0, 1.0 / 16);
            QCOMPARE(trial.state().position.x < 80, stops);
            QCOMPARE(trial.impacts.back().response, stops ? Response::Stop : Response::Slide);
            QCOMPARE(trial.impacts.back().trace.brush, wall);
            QCOMPARE(trial.impacts.back().trace.face, 5);

            trial.run(1, {.forward = 1, .jump = true});
            QCOMPARE(trial.run(90, ahead).position.y, 0.0);
            COMPARE_NEAR(trial.peak(), 70.0, 0.5);
        }
    }

    void contentsDecideWhatBlocks()
    {
        for (const Flag& flag : contentsFlags().flags) {
            for (const std::string_view preset : {"default", "classic"}) {
                Map map = plain(preset);
                addBox(map, {-500, 0, -120}, {500, 500, -100}, flag.bit);
                const bool blocks =
                    flag.name == "solid" || (preset == "default" && (flag.name == "window" || flag.name == "clip"));
                QCOMPARE(Trial(map).run(60, ahead).position.z > -100, blocks);
            }
        }
    }

    void aStartInsideIsFreedOrExplained()
    {
        Trial sunk(plain(), {{5, -12, 5}});
        QCOMPARE(sunk.state().position, Vec3(5, 0, 5));
        QVERIFY(noticeAboutStart(sunk.state())->contains("moved 12 units"));
        QVERIFY(!noticeAboutStart(Trial(plain()).state()));

        Map walled = plain();
        addBox(walled, {10, 0, -500}, {500, 900, 500});
        COMPARE_NEAR(Trial(walled).state().position, Vec3(-10, 0, 0), 1.0 / 16);

        addBox(walled, Vec3{-2000}, Vec3{2000});
        Trial buried(walled);
        buried.simulation.step(ahead);
        QVERIFY(buried.state().trapped);
        QCOMPARE(buried.state().position, Vec3(0));
        QVERIFY(noticeAboutStart(buried.state())->contains("no free space"));
    }

    void resetAndTheWorldsEndLeadToTheStart()
    {
        Trial trial(plain(), {{7, 0, 9}, 30});
        trial.run(30, {.forward = 1, .yaw = 1});
        QCOMPARE(trial.run(1, {.reset = true}).position, Vec3(7, 0, 9));
        QCOMPARE(trial.state().yaw, 30.0);
        QVERIFY(Trial(Map(), {{0, -65000, 0}}).run(80).position.y > -65100);
    }

    void cameras()
    {
        Map map = plain();
        setPlayer(map, R"("followOffset": [10, 170, 300])");
        addBox(map, {200, 0, -500}, {300, 900, 500});
        Trial trial(map);
        QCOMPARE(trial.run(1).camera, Vec3(0, 170, 0));
        QCOMPARE(trial.run(5, {.swapCamera = true}).camera, Vec3(10, 170, 300));
        trial.run(1, {.yaw = 90});
        COMPARE_NEAR(trial.state().camera.x, 196.0, 1.0 / 16);
        QCOMPARE(trial.run(1, {.swapCamera = true}).camera, Vec3(0, 170, 0));
    }

    void theViewIsSmoothOverAStep()
    {
        Map map = plain();
        addBox(map, {-500, 0, -900}, {500, 40, -50});
        Trial trial(map);
        QCOMPARE(trial.run(90, ahead).camera.y, 210.0);
        for (std::size_t tick = 1; tick < trial.states.size(); ++tick) {
            COMPARE_NEAR(trial.states[tick].camera.y, trial.states[tick - 1].camera.y, 8.001);
        }
    }
};

REGISTER_SUITE(WalkerTest);

} // namespace brushwalk::test

#include "WalkerTest.moc"
