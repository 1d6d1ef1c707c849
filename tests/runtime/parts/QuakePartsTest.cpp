#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::quakePartsSuite {
namespace {

constexpr Input ahead{.forward = 1};
const Bounds slab{{-32, 0, -216}, {32, 96, -200}};

/// `keys` is JSON, as an import leaves it.
Id addQuake(Map& map, const std::string& className, const std::string& keys, const Bounds& box = slab)
{
    return addEntity(map, R"("class": ")" + className + R"(", "properties": {)" + keys + "}", box);
}

void addPoint(Map& map, const std::string& className, const std::string& position, const std::string& keys)
{
    addEntity(map, R"("class": ")" + className + R"(", "position": )" + position + R"(, "properties": {)" + keys + "}");
}

} // namespace

class QuakePartsTest : public QObject {
    Q_OBJECT

private slots:
    void aDoorSlidesByItsSizeLessItsLip_data()
    {
        QTest::addColumn<std::string>("keys");
        QTest::addColumn<Vec3>("closed");
        QTest::addColumn<Vec3>("open");
        QTest::newRow("east") << std::string() << Vec3(0) << Vec3(56, 0, 0);
        QTest::newRow("north") << std::string(R"("angle": "90", "lip": "-4")") << Vec3(0) << Vec3(0, 0, -20);
        QTest::newRow("up") << std::string(R"("angle": "-1", "speed": "nonsense")") << Vec3(0) << Vec3(0, 88, 0);
        QTest::newRow("down, starts open")
            << std::string(R"("angle": "-2", "spawnflags": "1")") << Vec3(0, -88, 0) << Vec3(0);
    }
    void aDoorSlidesByItsSizeLessItsLip()
    {
        QFETCH(std::string, keys);
        QFETCH(Vec3, closed);
        QFETCH(Vec3, open);
        Map map = floorOnly("quake");
        const Id door = addQuake(map, "func_door", keys);
        Trial far(map, {{0, 0, -123}});
        far.run(100);
        QCOMPARE(far.poseOf(door).offset, closed);
        Trial near(map, {{0, 0, -125}});
        near.run(100);
        QCOMPARE(near.poseOf(door).offset, open);
    }

    void lockedDoorsThatTouchOpenTogetherOnUse()
    {
        for (const char* lock : {R"("targetname": "a")", R"("health": "10")"}) {
            Map map = floorOnly("quake");
            addQuake(map, "func_door", R"("angle": "180")");
            const Id other = addQuake(map, "func_door", lock, slab.moved({64, 0, 0}));
            Trial trial(map);
            COMPARE_NEAR(trial.run(120, ahead).position.z, -184.0, 1.0 / 16);
            QVERIFY(trial.run(90, {.forward = 1, .use = true}).position.z < -216);
            QCOMPARE(trial.poseOf(other).offset, Vec3(56, 0, 0));
        }
    }

    void whatIsMadeToBeShotIsUsedFromAfar()
    {
        for (const char* className : {"func_button", "trigger_multiple"}) {
            Map map = floorOnly("quake");
            addQuake(map, className, R"("health": "1", "target": "a")");
            const Id door = addQuake(map, "func_door", R"("targetname": "a", "wait": "-1")", slab.moved({900, 0, 0}));
            for (const double yaw : {0.0, 20.0}) {
                Trial trial(map, {{0, 0, 1000}, yaw});
                trial.run(200, {.use = true});
                QCOMPARE(trial.poseOf(door).isAtRest(), yaw != 0);
            }
        }
    }

    void aSecretDoorStepsAsideAndThenAlong()
    {
        Map map = floorOnly("quake");
        const Id door = addQuake(map, "func_door_secret", R"("angle": "180")");
        Trial trial(map);
        trial.run(40, {.use = true});
        QCOMPARE(trial.poseOf(door).offset, Vec3(0, 0, -16));
        trial.run(140);
        QCOMPARE(trial.poseOf(door).offset, Vec3(-64, 0, -16));
    }

    void aPlatStartsDownUnlessItIsNamed()
    {
        for (const bool named : {false, true}) {
            Map map = floorOnly("quake");
            const Id plat =
                addQuake(map, "func_plat", named ? R"("targetname": "a")" : "", {{-64, 0, -228}, {64, 200, -100}});
            Trial trial(map, {{0, 0, -50}});
            QCOMPARE(trial.poseOf(plat).offset.y, named ? 0.0 : -192.0);
            trial.run(120, {.use = true});
            trial.run(18, ahead);
            QCOMPARE(trial.run(600).position.y, 200.0);
            trial.run(400, {.forward = -1});
            QCOMPARE(trial.poseOf(plat).offset.y, -192.0);
        }
    }

    void aTrainFollowsItsCornersByItsLowestOne()
    {
        Map map = floorOnly("quake");
        const Id train = addQuake(map, "func_train", R"("target": "a")");
        addPoint(map, "path_corner", "[0, 100, 0]", R"("targetname": "a", "target": "b")");
        addPoint(map, "path_corner", "[100, 100, 0]", R"("targetname": "b", "target": "c", "wait": "1")");
        addPoint(map, "path_corner", "[100, 200, 0]", R"("targetname": "c", "target": "a", "wait": "-1")");
        Trial trial(map);
        for (const Vec3& corner :
             {Vec3(0, 100, 0), Vec3(100, 100, 0), Vec3(100, 100, 0), Vec3(100, 200, 0), Vec3(100, 200, 0)}) {
            COMPARE_NEAR(trial.poseOf(train).apply(Vec3(-32, 0, -200)), corner, 1e-6);
            trial.run(60);
        }
    }

    void aCounterFiresOnItsLastAndAKillTargetRemoves()
    {
        Map map = floorOnly("quake");
        addQuake(map, "func_wall", R"("targetname": "wall")", slab.moved({0, 0, -400}));
        addPoint(map, "trigger_counter", "[0, 0, 0]", R"("targetname": "count", "killtarget": "wall")");
        addQuake(map, "trigger_once", R"("target": "count")");
        QVERIFY(Trial(map).run(200, ahead).position.z > -600);
        addPoint(map, "item_key1", "[0, 24, -400]", R"("target": "count")");
        QVERIFY(Trial(map).run(200, ahead).position.z < -700);
    }

    void teleportersPushesHurtsAndExitsAct()
    {
        const auto entering = [](const std::string& className, const std::string& keys) {
            Map map = floorOnly("quake");
            addQuake(map, className, keys);
            addPoint(map, "info_teleport_destination", "[900, 50, 0]", R"("targetname": "there", "angle": "180")");
            Trial trial(map, {{0, 0, -208}});
            trial.run(1);
            return std::pair(trial.state(), trial.events.empty() ? "" : nameOf(trial.events[0].kind));
        };
        const State arrived = entering("trigger_teleport", R"("target": "there")").first;
        QCOMPARE(arrived.position, Vec3(900, 53, 0));
        QCOMPARE(arrived.velocity, Vec3(-300, 0, 0));
        QCOMPARE(entering("trigger_teleport", R"("target": "there", "targetname": "off")").second, "");
        QCOMPARE(entering("trigger_push", R"("angle": "-1", "speed": "70")").first.velocity, Vec3(0, 700, 0));
        QCOMPARE(entering("trigger_hurt", R"("dmg": "9999")").second, "killed");
        QCOMPARE(entering("trigger_hurt", "").second, "");
        QCOMPARE(entering("trigger_changelevel", R"("map": "next")").second, "goal");
    }
};

REGISTER_SUITE(QuakePartsTest);

} // namespace brushwalk::test::quakePartsSuite

#include "QuakePartsTest.moc"
