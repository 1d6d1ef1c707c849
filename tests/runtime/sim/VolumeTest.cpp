#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::volumeSuite {
namespace {

constexpr Input ahead{.forward = 1};
/// Thin, and across the way of a player who walks ahead.
const Bounds curtain{{-500, 0, -101}, {500, 500, -100}};
const Bounds elsewhere{{2000, 0, 0}, {2100, 100, 16}};

} // namespace

class VolumeTest : public QObject {
    Q_OBJECT

private slots:
    void aTriggerFiresOnEnteringOnceOrRepeatedly()
    {
        for (const auto& [properties, firings] :
             {std::pair("", 2), {R"(, "once": true)", 1}, {R"(, "wait": 0.5)", 5}}) {
            Map map = floorOnly();
            addEntity(map, R"("class": "trigger", "properties": {"message": "Hello")" + std::string(properties) + "}",
                      curtain);
            Trial trial(map, {{0, 0, -100}});
            trial.run(100);
            trial.run(40, ahead);
            trial.run(80, {.forward = -1});
            QCOMPARE(std::ranges::count(trial.events, Event::Kind::Message, &Event::kind), firings);
        }
    }

    void firingsPassAlongAndARingDoesNotHang()
    {
        Map map = floorOnly();
        addEntity(map, R"("class": "trigger", "name": "a", "properties": {"target": "b", "wait": 0.01})", curtain);
        addEntity(map, R"("class": "trigger", "name": "b", "properties": {"target": "a", "wait": 0.01})", elsewhere);
        addEntity(map, R"("class": "trigger", "name": "b", "properties": {"target": "c", "once": true})", elsewhere);
        const Id lift = addEntity(
            map, R"("class": "platform", "name": "c", "properties": {"runs": "fired", "spin": 10})", elsewhere);
        Trial trial(map);
        trial.run(60);
        QVERIFY(trial.poseOf(lift).isAtRest());
        trial.run(600, ahead);
        QVERIFY(trial.poseOf(lift).isTurned() && trial.state().activity.firings.size() <= 2);
    }

    void aTeleporterSetsPositionYawAndSpeed()
    {
        Map map = floorOnly();
        addEntity(map, R"("class": "teleporter", "properties": {"target": "there", "exitSpeed": 100})", curtain);
        addEntity(map, R"("class": "destination", "name": "there", "position": [3000, 0, 7], "yaw": 90)");
        Trial trial(map);
        while (trial.events.empty()) {
            QVERIFY(trial.run(1, ahead).tick < 60);
        }
        QCOMPARE(trial.state().position, Vec3(3000, 0, 7));
        QCOMPARE(trial.state().velocity, Vec3(-100, 0, 0));
        QCOMPARE(trial.state().yaw, 90.0);
    }

    void aPushThrowsThePlayerToItsTarget()
    {
        Map map = floorOnly();
        addEntity(map, R"("class": "push", "properties": {"target": "peak"})", Bounds{{-8, -1, -8}, {8, 1, 8}});
        addEntity(map, R"("class": "destination", "name": "peak", "position": [400, 300, 0])");
        Trial trial(map);
        trial.run(120);
        COMPARE_NEAR(trial.peak(), 300.0, 1.0);
        COMPARE_NEAR(trial.impacts.at(0).trace.impact, Vec3(800, 0, 0), 2.0);
    }

    void aKillVolumeIsNotOutrun()
    {
        Map map = floorOnly();
        setPlayer(map, R"("walkSpeed": 30000, "acceleration": 1000)");
        addEntity(map, R"("class": "kill")", curtain);
        Trial trial(map);
        QCOMPARE(trial.run(1, ahead).position, Vec3(0));
        QVERIFY(trial.met(Event::Kind::Killed));
    }

    void aGoalIsReachedOnceByATouch()
    {
        for (const double x : {20.0, 21.0}) {
            Map map = floorOnly();
            addEntity(map, R"("class": "goal", "position": [)" + std::to_string(x) + ", 0, -100]");
            Trial trial(map);
            trial.run(60, ahead);
            QCOMPARE(trial.events.size(), x == 20 ? 1U : 0U);
        }
    }

    void aThrowIsNotSpoiltByHeldKeysOrAirFriction()
    {
        for (const std::string_view preset : {"default", "classic", "quake", "drone"}) {
            Map map = floorOnly(preset);
            addEntity(map, R"("class": "push", "properties": {"velocity": [0, 600, -900]})",
                      Bounds{{-8, 0, -8}, {8, 40, 8}});
            Trial trial(map);
            COMPARE_NEAR(trial.run(preset == "drone" ? 2 : 30, ahead).velocity.z, -900.0, 1e-9);
        }
    }

    void twoTeleportersThatLeadIntoEachOtherTrapNobody()
    {
        Map map = floorOnly();
        for (const auto& [x, name, target] : {std::tuple(0.0, R"("a")", R"("b")"), {900.0, R"("b")", R"("a")"}}) {
            addEntity(map, R"("class": "teleporter", "properties": {"target": )" + std::string(target) + "}",
                      Bounds::around({x, 0, 0}, 64));
            addEntity(map, R"("class": "destination", "name": )" + std::string(name) + R"(, "position": [)" +
                               std::to_string(x) + ", 0, 0]");
        }
        Trial trial(map);
        QCOMPARE(trial.run(60).position, Vec3(900, 0, 0));
        QCOMPARE(trial.run(40, ahead).position.x, 900.0);
        QCOMPARE(trial.run(40, {.forward = -1}).position.x, 0.0);
    }
};

REGISTER_SUITE(VolumeTest);

} // namespace brushwalk::test::volumeSuite

#include "VolumeTest.moc"
