#include "runtime/sim/Start.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::walkerSuite {
namespace {

constexpr Input ahead{.forward = 1};

void addPresetRows()
{
    QTest::addColumn<std::string>("preset");
    for (const std::string_view name : walkerPresets) {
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
        Trial trial(floorOnly(preset.toStdString()));
        trial.run(ticks, input);
        COMPARE_NEAR(trial.state().velocity, velocity, 1e-9);
        QCOMPARE(trial.run(60).velocity, Vec3(0));
        QCOMPARE(trial.state().position.y, 0.0);
        QVERIFY(trial.impacts.empty());
    }

    void turningAndThePitchLimit()
    {
        Trial trial(floorOnly("classic"));
        trial.run(30, {.yaw = 3, .pitch = 3});
        QCOMPARE(trial.state().pitch, 51.57);
        QCOMPARE(trial.run(15, ahead).position, Vec3(-60, 0, 0));
    }

    void aJumpPeaksAtItsHeight_data() { addPresetRows(); }
    void aJumpPeaksAtItsHeight()
    {
        QFETCH(std::string, preset);
        Trial trial(floorOnly(preset));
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
        Trial free(floorOnly(), {{0, 60000, 0}});
        free.run(60);
        COMPARE_NEAR(free.state().position.y, 60000 - 981.0 / 2, 1e-6);
        QCOMPARE(free.run(400).velocity.y, -5400.0);
        Trial steady(floorOnly("classic"), {{0, 1000, 0}});
        QCOMPARE(steady.run(10).position.y, 940.0);
    }

    void onlyAStepOverTheLimitBlocks_data() { addPresetRows(); }
    void onlyAStepOverTheLimitBlocks()
    {
        QFETCH(std::string, preset);
        for (const double excess : {-0.01, 0.0, 0.01}) {
            for (const Input& input : {ahead, Input{.forward = 0.1}, Input{.forward = 1, .strafe = 0.7, .run = true}}) {
                Map map = floorOnly(preset);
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
            Map map = floorOnly();
            addBox(map, {-500, 0, -500}, {500, 30, -50});
            addBox(map, {-500, 30 + headroom, -500}, {500, 400, 500});
            QCOMPARE(Trial(map).run(60, ahead).position.y, headroom < 175 ? 0.0 : 30.0);
        }
        Map map = floorOnly();
        addBox(map, {-500, 0, -500}, {500, 80, -50});
        QCOMPARE(Trial(map).run(120, {.forward = 1, .jump = true}).position.z, -30 + tolerance::skin);
    }

    void aDropOfAStepIsWalkedDown()
    {
        for (const double height : {41.0, 41.5}) {
            Map map = floorOnly();
            addBox(map, {-50, 0, -50}, {50, height, 50});
            Trial trial(map, {{0, height, 0}});
            QCOMPARE(trial.run(90, ahead).position.y, 0.0);
            QCOMPARE(trial.alwaysStood(), height == 41);
        }
    }

    void aWallIsSlidAlongOrStoppedAt()
    {
        for (const std::string_view preset : {"default", "classic"}) {
            Map map = floorOnly(preset);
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
                Map map = floorOnly(preset);
                addBox(map, {-500, 0, -120}, {500, 500, -100}, flag.bit);
                const bool blocks =
                    flag.name == "solid" || (preset == "default" && (flag.name == "window" || flag.name == "clip"));
                Trial trial(map);
                QCOMPARE(trial.run(60, ahead).position.z > -100, blocks || flag.name == "lava");
                QCOMPARE(trial.met(Event::Kind::Deadly), flag.name == "lava");
            }
        }
    }

    void aStartInsideIsFreedOrExplained()
    {
        Trial sunk(floorOnly(), {{5, -12, 5}});
        QCOMPARE(sunk.state().position, Vec3(5, 0, 5));
        QVERIFY(noticeAboutStart(sunk.state())->contains("moved 12 units"));
        QVERIFY(!noticeAboutStart(Trial(floorOnly()).state()));

        Map walled = floorOnly();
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
        Trial trial(floorOnly(), {{7, 0, 9}, 30});
        trial.run(30, {.forward = 1, .yaw = 1});
        QCOMPARE(trial.run(1, {.reset = true}).position, Vec3(7, 0, 9));
        QCOMPARE(trial.state().yaw, 30.0);
        QVERIFY(Trial(Map(), {{0, -65000, 0}}).run(80).position.y > -65100);
    }

    void cameras()
    {
        Map map = floorOnly();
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
        Map map = floorOnly();
        addBox(map, {-500, 0, -900}, {500, 40, -50});
        Trial trial(map);
        QCOMPARE(trial.run(90, ahead).camera.y, 210.0);
        for (std::size_t tick = 1; tick < trial.states.size(); ++tick) {
            COMPARE_NEAR(trial.states[tick].camera.y, trial.states[tick - 1].camera.y, 8.001);
        }
    }

    void crouchingPassesUnderAndStaysDown()
    {
        Map map = floorOnly();
        addBox(map, {-500, 100, -300}, {500, 300, -50});
        COMPARE_NEAR(Trial(map).run(60, ahead).position.z, -30.0, 1.0 / 16);
        Trial trial(map);
        QCOMPARE(trial.run(60, {.forward = 1, .crouch = true}).velocity, Vec3(0, 0, -120));
        QVERIFY(trial.run(30).crouched);
        QCOMPARE(trial.state().camera.y, 82.5);
        QVERIFY(!trial.run(180, ahead).crouched);
        QCOMPARE(trial.state().camera.y, 170.0);
        for (std::size_t tick = 1; tick < trial.states.size(); ++tick) {
            COMPARE_NEAR(trial.states[tick].camera.y, trial.states[tick - 1].camera.y, 18.0);
        }
    }

    void fallingOutOfTheWorldLeadsToTheStart()
    {
        Map map;
        addBox(map, {-50, -16, -50}, {50, 0, 50});
        Trial trial(map);
        trial.run(30, ahead);
        QCOMPARE(trial.run(200).position, Vec3(0));
        QVERIFY(trial.met(Event::Kind::FellOut));
        COMPARE_NEAR(std::ranges::min(trial.states, {}, [](const State& each) { return each.position.y; }).position.y,
                     -4112.0, 50.0);
    }

    void topDownMovesAlongTheScreen()
    {
        Trial trial(floorOnly("topdown"), {.yaw = 70});
        QCOMPARE(trial.run(30, ahead).velocity, Vec3(0, 0, -240));
        QCOMPARE(trial.run(30, {.strafe = 1}).velocity, Vec3(240, 0, 0));
        QCOMPARE(trial.state().yaw, -90.0);
        QCOMPARE(trial.state().camera, trial.state().position + Vec3(0, 900, 0));
        QCOMPARE(trial.run(1, {.topCamera = true}).cameraMode, CameraMode::Follow);
        COMPARE_NEAR(trial.run(30, ahead).velocity, Vec3(240, 0, 0), 1e-9);
    }

    void noClipPassesThroughAndSetsNothingOff()
    {
        Map map = floorOnly();
        addBox(map, {-500, 0, -200}, {500, 500, -100});
        addEntity(map, R"("class": "kill")", Bounds{{-500, 0, -300}, {500, 500, -250}});
        Trial trial(map);
        trial.run(1, {.noClip = true});
        QCOMPARE(trial.run(60, ahead).position, Vec3(0, 0, -480));
        QCOMPARE(trial.run(10, {.jump = true}).position.y, 80.0);
        trial.run(1, {.noClip = true});
        QCOMPARE(trial.run(60).position, Vec3(0, 0, -480));
        QCOMPARE(trial.state().motion, Motion::Standing);
        QVERIFY(trial.events.empty());
    }

    void liveEditsFreeThePlayerOrDropIt()
    {
        Map map;
        const Id floor = addFloor(map);
        const Id block = addBox(map, {100, 0, -50}, {200, 300, 50});
        Trial trial(map);
        const auto reshape = [&](const Bounds& box) {
            Brush brush = *trial.map.brush(block);
            brush.shape = BrushShape::box(box);
            MapChange change;
            change.put(brush);
            trial.edit(change);
        };
        reshape({{10, 0, -50}, {200, 300, 50}});
        COMPARE_NEAR(trial.run(1).position, Vec3(-10, 0, 0), 1.0 / 16);
        reshape(Bounds::around(Vec3{0}, 2000));
        trial.simulation.step({});
        QVERIFY(trial.state().trapped);
        MapChange removal;
        removal.remove(trial.map, block);
        removal.remove(trial.map, floor);
        trial.edit(removal);
        QCOMPARE(trial.run(5).motion, Motion::Falling);
    }

    void aDoorwayWithASillIsSteppedInto()
    {
        for (const double clearance : {174.99, 175.0, 180.0}) {
            Map map = floorOnly();
            addBox(map, {-500, 0, -66}, {500, 8, -50});
            addBox(map, {-500, 8 + clearance, -66}, {500, 400, -50});
            QCOMPARE(Trial(map).run(60, ahead).position.z < -100, clearance >= 175);
        }
    }
};

REGISTER_SUITE(WalkerTest);

} // namespace brushwalk::test::walkerSuite

#include "WalkerTest.moc"
