#include "runtime/base/JsonWriter.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::moverSuite {
namespace {

constexpr Input ahead{.forward = 1};
const Bounds deck{{-200, 0, -200}, {200, 16, 200}};
const Bounds doorway{{-60, 0, -316}, {60, 200, -300}};

Id addPlatform(Map& map, const std::string& properties, const Bounds& box = deck)
{
    return addEntity(map, R"("class": "platform", "name": "it", "properties": {)" + properties + "}", box);
}

Id addDoor(Map& map, const std::string& properties)
{
    return addEntity(map, R"("class": "door", "name": "it", "properties": {)" + properties + "}", doorway);
}

} // namespace

/// Doors, buttons and platforms, and what they do to the player.
class MoverTest : public QObject {
    Q_OBJECT

private slots:
    void aPlatformKeepsItsTimetable()
    {
        Map map = floorOnly();
        const Id shuttle = addPlatform(map, R"("move": [0, 200, 0], "speed": 100, "wait": 1)");
        const Id tour = addPlatform(map, R"("path": [[60, 0, 0], [60, 0, 80]], "speed": 60, "wait": 0)");
        const Id back = addPlatform(map, R"("path": [[60, 0, 0], [60, 0, 80]], "speed": 60, "wait": 0, "loop": false)");
        Trial trial(map, {{900, 0, 0}});
        for (const double height : {0, 100, 200, 200, 100, 0, 0, 100}) {
            trial.run(60);
            COMPARE_NEAR(trial.poseOf(shuttle).offset.y, height, 1e-9);
        }
        COMPARE_NEAR(trial.poseOf(tour).offset, Vec3(0), 1e-9);
        COMPARE_NEAR(trial.poseOf(back).offset, Vec3(60, 0, 20), 1e-9);
    }

    void aRiderNeitherDriftsNorBounces_data()
    {
        QTest::addColumn<std::string>("properties");
        QTest::newRow("reversing lift") << std::string(R"("move": [0, 700, 0], "speed": 900, "wait": 0)");
        QTest::newRow("shuttle") << std::string(R"("move": [900, 0, 300], "speed": 333, "wait": 0.1)");
        QTest::newRow("slanted") << std::string(R"("move": [900, 500, 0], "speed": 250)");
        QTest::newRow("turntable") << std::string(R"("spin": 70)");
        QTest::newRow("all at once") << std::string(R"("spin": -33, "path": [[0, 300, 0], [500, 100, 0]])");
    }
    void aRiderNeitherDriftsNorBounces()
    {
        QFETCH(std::string, properties);
        for (const std::string_view preset : walkerPresets) {
            Map map = floorOnly(preset);
            const Id platform = addPlatform(map, properties);
            const Vec3 seat{120, 16, 30};
            Trial trial(map, {seat});
            for (int tick = 0; tick < 1200; ++tick) {
                trial.run(1);
                COMPARE_NEAR(trial.poseOf(platform).undo(trial.state().position), seat, 1e-6);
            }
            COMPARE_NEAR(trial.state().look().forward, trial.poseOf(platform).turn * Vec3(0, 0, -1), 1e-6);
            QVERIFY(trial.alwaysStood() && trial.impacts.empty());
        }
    }

    void aJumpTakesTheMoversSpeedAlong()
    {
        for (const bool inherits : {true, false}) {
            Map map = floorOnly();
            setPlayer(map, inherits ? "" : R"("inheritSpeed": false)");
            const Id shuttle = addPlatform(map, R"("move": [9000, 0, 0], "speed": 120, "wait": 0)");
            Trial trial(map, {{0, 16, 0}});
            trial.run(10);
            COMPARE_NEAR(trial.run(1, {.jump = true}).velocity.x, inherits ? 120.0 : 0.0, 1e-6);
            trial.run(90);
            COMPARE_NEAR(trial.poseOf(shuttle).undo(trial.state().position).x, inherits ? 0.0 : -90.0, 2.1);
        }
        for (const double height : {900.0, -900.0}) {
            Map map;
            addPlatform(map, R"("speed": 120, "wait": 0, "move": [0, )" + std::to_string(height) + ", 0]");
            Trial trial(map, {{0, 16, 0}});
            COMPARE_NEAR(trial.run(1, {.jump = true}).velocity.y,
                         std::sqrt(2 * 981 * 70) - 981.0 / 60 + (height > 0 ? 120 : 0), 1e-6);
        }
    }

    void aRiderIsScrapedOffByAWall()
    {
        Map map = floorOnly();
        addPlatform(map, R"("move": [900, 0, 0], "wait": 0)");
        addBox(map, {100, 20, -900}, {120, 500, 900});
        Trial trial(map, {{0, 16, 0}});
        COMPARE_NEAR(trial.run(300).position, Vec3(80, 0, 0), 1.0 / 16);
    }

    void aMoverPushesButNeverThroughAWall_data()
    {
        QTest::addColumn<std::string>("blocked");
        QTest::addColumn<double>("speed");
        for (const char* blocked : {"wait", "reverse", "crush"}) {
            QTest::addRow("%s", blocked) << std::string(blocked) << 100.0;
            QTest::addRow("%s, in one tick", blocked) << std::string(blocked) << 60000.0;
        }
    }
    void aMoverPushesButNeverThroughAWall()
    {
        QFETCH(std::string, blocked);
        QFETCH(double, speed);
        Map map = floorOnly();
        addBox(map, {100, 0, -900}, {101, 500, 900});
        const Id ram = addPlatform(map,
                                   R"("move": [900, 0, 0], "wait": 0, "blocked": )" + toJson(blocked) +
                                       R"(, "speed": )" + std::to_string(speed),
                                   {{-101, 0, -900}, {-100, 500, 900}});
        Trial trial(map);
        trial.run(120);
        QVERIFY(std::ranges::all_of(trial.states, [](const State& each) { return each.position.x <= 80; }));
        QVERIFY(trial.responded(Response::Blocked));
        QCOMPARE(trial.met(Event::Kind::Crushed), blocked == "crush");
        if (speed == 100 && blocked != "crush") {
            COMPARE_NEAR(trial.state().position.x, 80.0, 1.7);
            COMPARE_NEAR(trial.poseOf(ram).offset.x, blocked == "wait" ? 160.0 : 120.0, 5.0);
        }
    }

    void aLiftStopsOnAHeadAndUnderACeiling()
    {
        Map above = floorOnly();
        const Id lift = addPlatform(above, R"("move": [0, -300, 0], "wait": 0)", deck.moved({0, 300, 0}));
        Trial under(above);
        QCOMPARE(under.run(200).position, Vec3(0));
        COMPARE_NEAR(under.poseOf(lift).offset.y, -125.0, 1.7);
        under.run(200, ahead);
        QVERIFY(under.poseOf(lift).offset.y < -200);

        Map low = floorOnly();
        addPlatform(low, R"("move": [0, 900, 0], "wait": 0)");
        addBox(low, {-900, 300, -900}, {900, 301, 900});
        Trial riding(low, {{0, 16, 0}});
        COMPARE_NEAR(riding.run(200).position.y, 125.0, 1.7);
    }

    void aDoorOpensWhenNearAndClosesBehind()
    {
        for (const std::string motion : {"slide", "swing"}) {
            for (const double side : {1.0, -1.0}) {
                Map map = floorOnly();
                const Id door = addDoor(map, R"("motion": )" + toJson(motion));
                Trial trial(map, {{0, 0, -308 + 308 * side}, side > 0 ? 0.0 : 180.0});
                trial.run(30);
                QVERIFY(trial.poseOf(door).isAtRest());
                trial.run(100, ahead);
                QVERIFY((trial.state().position.z + 308) * side < -50);
                trial.run(300);
                QVERIFY(!trial.poseOf(door).isAtRest());
                QVERIFY(!trial.responded(Response::Pushed));
                trial.run(240, ahead);
                QVERIFY(trial.poseOf(door).isAtRest());
            }
        }
    }

    void aClosingDoorGivesWay()
    {
        Map map = floorOnly();
        const Id door = addDoor(map, R"("opens": "use", "wait": 1)");
        Trial trial(map, {{0, 0, -200}});
        COMPARE_NEAR(trial.run(60, ahead).position.z, -280.0, 1.0 / 16);
        trial.run(45, {.use = true});
        trial.run(8, ahead);
        trial.run(400);
        QVERIFY(trial.responded(Response::Blocked) && trial.poseOf(door).offset.y >= 175);
        QCOMPARE(trial.state().position.y, 0.0);
    }

    void aHingedDoorSweepsThePlayerAside()
    {
        Map map = floorOnly();
        const Id door = addDoor(map, R"("motion": "swing", "bothWays": false, "angle": -90)");
        Trial trial(map, {{0, 0, -270}});
        trial.run(60);
        QVERIFY(trial.responded(Response::Pushed) && !trial.responded(Response::Blocked));
        COMPARE_NEAR(trial.poseOf(door).apply(Vec3(60, 0, -308)), Vec3(-52, 0, -196), 1e-9);
    }

    void aButtonOpensItsDoorAfterItsDelay()
    {
        Map map = floorOnly();
        const Id door = addDoor(map, R"("wait": -1)");
        const Id button =
            addEntity(map, R"("class": "button", "properties": {"target": "it", "delay": 1, "move": [4, 0, 0]})",
                      Bounds{{100, 80, -290}, {108, 120, -250}});
        Trial trial(map, {{0, 0, -270}});
        trial.run(30, {.use = true});
        QCOMPARE(trial.poseOf(button).offset, Vec3(4, 0, 0));
        trial.run(1, {.reset = true});
        trial.run(120);
        QVERIFY(trial.poseOf(door).isAtRest());
        trial.run(60, {.strafe = 1});
        QVERIFY(trial.poseOf(door).isAtRest());
        trial.run(600);
        QCOMPARE(trial.poseOf(door).offset, Vec3(0, 200, 0));
    }

    void aRiddenLiftGoesWhenStoodOnAndReturnsWhenLeft()
    {
        Map map = floorOnly();
        const Id lift = addPlatform(map, R"("move": [0, 100, 0], "runs": "ridden")");
        Trial trial(map, {{0, 0, 300}});
        trial.run(120);
        QVERIFY(trial.poseOf(lift).isAtRest());
        trial.run(60, ahead);
        QCOMPARE(trial.run(300).position.y, 116.0);
        trial.run(240, ahead);
        QVERIFY(trial.poseOf(lift).isAtRest());
    }

    void anActorPatrolsFacingItsWay()
    {
        Map map = floorOnly();
        const Id guard = addEntity(
            map,
            R"("class": "actor", "position": [-200, 0, 0], "properties": {"path": [[300, 0, 0]], "maxs": [20, 175, 50]})");
        Trial trial(map);
        trial.run(30 + 180);
        COMPARE_NEAR(trial.poseOf(guard).turn * Vec3(0, 0, -1), Vec3(1, 0, 0), 1e-9);
        COMPARE_NEAR(trial.state().position, Vec3(140, 0, 0), 1.0 / 16);
        trial.run(60 + 180);
        COMPARE_NEAR(trial.poseOf(guard).offset, Vec3(0), 1e-9);
    }

    void aMoverEditedInPlayGoesOn()
    {
        Map map = floorOnly();
        const Id door = addDoor(map, R"("range": 900)");
        Trial trial(map);
        trial.run(60);
        MapChange change;
        change.put(withProperty(*map.entity(door), "move", "[50, 0, 0]").value());
        trial.edit(change);
        trial.run(1);
        QCOMPARE(trial.poseOf(door).offset, Vec3(50, 0, 0));
        MapChange removal;
        removal.remove(trial.map, door);
        trial.edit(removal);
        QVERIFY(trial.run(1).activity.parts.empty());
    }

    void randomPlayAmongMoversNeverLeavesTheRoom()
    {
        Random random(5);
        for (const std::string_view preset : walkerPresets) {
            Map map;
            map.apply({.player = PlayerSettings(preset)});
            const Bounds room{{-500, 0, -500}, {500, 500, 500}};
            for (const Plane& side : planesOf(room)) {
                addBrush(map, BrushShape::box(room.moved(side.normal * room.size())));
            }
            addPlatform(map, R"("spin": 40)", {{-450, 0, -10}, {450, 150, 10}});
            addPlatform(map, R"("spin": 25, "axis": "x")", {{100, 0, 200}, {400, 20, 480}});
            addPlatform(map, R"("move": [0, 480, 0], "speed": 300, "blocked": "reverse")",
                        {{-500, 0, -500}, {-200, 16, -200}});
            addPlatform(map, R"("path": [[900, 0, 0], [0, 300, 900]], "speed": 500)",
                        {{-500, 0, -500}, {-400, 60, -300}});
            addDoor(map, R"("motion": "swing")");
            addEntity(
                map,
                R"("class": "actor", "properties": {"path": [[400, 0, 400], [-400, 0, 300]], "maxs": [20, 175, 90]})");
            Trial trial(map, {{300, 0, -300}});
            for (int stretch = 0; stretch < 2000; ++stretch) {
                QVERIFY(room.grown(tolerance::touching).contains(trial.run(15, random.anyInput()).position));
            }
            QVERIFY(trial.responded(Response::Pushed) && trial.responded(Response::Blocked));
        }
    }

    void everyWalkerKeepsAMoversSpeedWhileItSteers()
    {
        for (const std::string_view preset : walkerPresets) {
            Map map = floorOnly(preset);
            addPlatform(map, R"("move": [9000, 0, 0], "speed": 120, "wait": 0)");
            Trial trial(map, {{0, 16, 0}});
            trial.run(1, {.jump = true});
            COMPARE_NEAR(trial.run(20, ahead).velocity.x, 120.0, 1e-6);
        }
    }

    void aDiverAndADroneStartALift()
    {
        for (const std::string_view preset : {"default", "drone"}) {
            Map map = floorOnly(preset);
            addBox(map, {-900, 0, -900}, {900, 900, 900}, contents::water);
            const Id lift = addPlatform(map, R"("move": [0, 100, 0], "runs": "ridden")");
            Trial trial(map, {{0, 100, 0}});
            trial.run(200, {.crouch = true});
            QCOMPARE(trial.poseOf(lift).offset.y, 100.0);
        }
    }
};

REGISTER_SUITE(MoverTest);

} // namespace brushwalk::test::moverSuite

#include "MoverTest.moc"
