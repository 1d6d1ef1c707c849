#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::interruptionSuite {

using namespace corridors;

/// What a player does by cutting short something that is under way, and what moves but can be used meanwhile.
class InterruptionTest : public QObject {
    Q_OBJECT

private slots:
    void turnsAWinchBackBeforeItHasOpenedTheGate()
    {
        for (const bool toggles : {false, true}) {
            Map map = raceTrack(100);
            addExit(map, 1550);
            addBrushEntity(map, "door", "winch",
                           std::string(toggles ? R"("toggle": true)" : R"("wait": -1)") +
                               R"(, "opens": "fired", "move": [0, 100, 0], "speed": 20, )" +
                               R"("connections": [{"target": "gate", "do": "open", "on": "opened"}])",
                           {{900, 280, -40}, {980, 300, 40}});
            addSwitch(map, 300, R"("target": "winch", "wait": -1)");
            addSwitch(map, 600,
                      toggles ? R"("target": "winch", "wait": -1)"
                              : R"("connections": [{"target": "winch", "do": "close"}])");
            addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1)", across(1300, 1316));
            verifyFound(map, "softlock");
        }
    }

    void whatHasHappenedIsNotCalledOff()
    {
        Map map;
        setPlayer(map, R"("preset": "ship")");
        addWallsAround(map, {{0, 0, -100}, {1600, 600, 100}});
        addBox(map, {0, -16, -100}, {1600, 0, 100});
        addBox(map, {490, 240, -100}, {510, 600, 100});
        addBox(map, {1290, 240, -100}, {1310, 600, 100});
        addPoint(map, "spawn", "", {100, 80, 0});
        addPoint(map, "goal", "out", {1550, 0, 0}, R"("exit": true)");
        addBrushEntity(map, "door", "hatch",
                       R"("opens": "use", "toggle": true, "speed": 80, "connections": [)"
                       R"({"target": "gate", "do": "open", "on": "opened"}, )"
                       R"({"target": "gate", "do": "disable", "on": "closed"}])",
                       {{490, 0, -100}, {510, 240, 100}});
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1)", {{1290, 0, -100}, {1310, 240, 100}});
        verifyFound(map, "softlock");
    }

    void aCrusherHasGoneByWhenThePlayerIsPutBack()
    {
        // A wall chases the player once, and comes back past the start. A death meanwhile puts the player behind it.
        Map map;
        addWallsAround(map, {{200, 0, 200}, {2600, 1000, 400}});
        addBox(map, {200, -20, 200}, {2600, 0, 400});
        addPoint(map, "spawn", "", {500, 0, 300});
        addPoint(map, "goal", "out", {2500, 0, 300}, R"("exit": true)");
        addBrushEntity(map, "door", "wall",
                       R"("move": [1385.64065, 0, -800], "speed": 150, "wait": 1, "blocked": "crush")",
                       {{200, 0, 200}, {400, 1000, 400}});
        addBrushEntity(map, "trigger", "", R"("once": true, "target": "wall")", {{800, 0, 200}, {1000, 240, 400}});
        addBrushEntity(map, "button", "", "", {{2280, 90, 200}, {2320, 130, 210}});
        addBrushEntity(map, "kill", "", "", {{2270, 0, 270}, {2330, 20, 330}});
        verifyFound(turned(map, 30), "");
    }

    void turnsASlowDoorBackWithTheBody()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBrushEntity(map, "door", "slow",
                       R"("move": [200, 0, 0], "speed": 25, "wait": -1, "blocked": "reverse", )"
                       R"("connections": [{"target": "gate", "do": "open", "on": "opened"}])",
                       {{800, 100, -120}, {816, 300, -20}});
        addSwitch(map, 200, R"("target": "slow", "wait": -1)");
        addBox(map, {1040, 0, -120}, {1060, 400, -20});
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1)", across(1300, 1316));
        verifyFound(map, "softlock");
    }

    void stepsOffAPlateTooEarly()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addPoint(map, "flag", "in", {0, 0, 0});
        addPoint(map, "relay", "check", {0, 0, 0}, R"("needs": ["in"], "target": "gate")");
        addBrushEntity(
            map, "trigger", "",
            R"("once": true, "connections": [{"target": "in", "do": "set"}, )"
            R"({"target": "in", "do": "clear", "on": "leave"}, {"target": "check", "do": "fire", "delay": 4}])",
            across(600, 800));
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1)", across(1300, 1316));
        verifyFound(turned(map, 17), "softlock");
    }

    void stopsAMoverForGoodAcrossTheWay_data()
    {
        QTest::addColumn<QString>("motion");
        QTest::newRow("one that spins") << R"("spin": 20)";
        QTest::newRow("one that is there for a moment") << R"("move": [0, 0, 800], "speed": 200, "wait": 1)";
    }
    void stopsAMoverForGoodAcrossTheWay()
    {
        QFETCH(QString, motion);
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBrushEntity(map, "platform", "wall", motion.toStdString(), across(1090, 1110));
        addSwitch(map, 300, R"("wait": -1, "connections": [{"target": "wall", "do": "disable"}])");
        verifyFound(map, "softlock");
    }

    void aMoverThatCouldHaltInAPlaceThatWasNotTriedIsNoAllClear_data()
    {
        QTest::addColumn<QString>("variant");
        QTest::addColumn<bool>("isComplete");
        QTest::newRow("across the way to the exit") << "" << false;
        QTest::newRow("with a way round it") << "round" << true;
        QTest::newRow("with a switch that starts it again") << "toggle" << true;
        QTest::newRow("with that switch on its track") << "plate" << false;
        QTest::newRow("accepted") << "accepted" << true;
    }
    void aMoverThatCouldHaltInAPlaceThatWasNotTriedIsNoAllClear()
    {
        QFETCH(QString, variant);
        QFETCH(bool, isComplete);
        // It fills the corridor for a tenth of a second, once in a round of eighteen.
        Map map = raceTrack(100);
        addExit(map, 1550);
        const Bounds wall{{1090, 0, -990}, {1110, 400, -850}};
        addBrushEntity(map, "platform", "wall", R"("move": [0, 0, 2900], "speed": 400, "wait": 2)", wall);
        if (variant == "round") {
            addPoint(map, "destination", "beyond", {1400, 0, 0});
            addBrushEntity(map, "teleporter", "", R"("target": "beyond")", across(0, 20));
        }
        addSwitch(map, 300,
                  variant == "toggle" ? R"("target": "wall")"
                                      : R"("wait": -1, "connections": [{"target": "wall", "do": "disable"}])");
        if (variant == "plate") {
            addBrushEntity(map, "trigger", "", R"("connections": [{"target": "wall", "do": "enable"}])",
                           {{1095, 0, -10}, {1105, 10, 10}});
        }
        if (variant == "accepted") {
            addPoint(map, "accepted", "", wall.center(), R"("kind": "softlock")");
        }
        const Survey survey = surveyMap(map);
        QCOMPARE(listed(survey), "");
        QVERIFY2(survey.complete == isComplete, joined(survey.limits, " ").c_str());
        QCOMPARE(joined(survey.limits, " ").starts_with(R"(The player can stop platform "wall" anywhere)"),
                 !isComplete);
    }

    void twoMoversThatCanBeStoppedAreNoWayRoundEachOther()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBox(map, {900, 0, -10}, {1300, 400, 10});
        for (const auto& [name, side, x] : {std::tuple("north", -120.0, 300.0), {"south", 10.0, 500.0}}) {
            addBrushEntity(map, "platform", name, R"("move": [0, -9000, 0], "speed": 400, "wait": 2)",
                           {{1090, 1500, side}, {1110, 1540, side + 110}});
            addSwitch(map, x,
                      R"("wait": -1, "connections": [{"target": ")" + std::string(name) + R"(", "do": "disable"}])");
        }
        QVERIFY(surveyMap(map).verdict() != Verdict::Fine);
    }

    void isPinnedByAPatrolThatWaits_data()
    {
        QTest::addColumn<double>("halfWidth");
        QTest::addColumn<double>("way");
        QTest::addColumn<QString>("kinds");
        QTest::newRow("at the end of a passage") << 25.0 << -880.0 << "trap";
        QTest::newRow("but not by one that turns short of it") << 25.0 << -800.0 << "";
        QTest::newRow("nor with room to step aside") << 120.0 << -880.0 << "";
    }
    void isPinnedByAPatrolThatWaits()
    {
        QFETCH(double, halfWidth);
        QFETCH(double, way);
        QFETCH(QString, kinds);
        Map map;
        addWallsAround(map, {{0, -20, -halfWidth}, {1200, 400, halfWidth}});
        addBox(map, {0, -20, -halfWidth}, {1200, 0, halfWidth});
        addPoint(map, "spawn", "", {60, 0, 0});
        addExit(map, 400);
        addPoint(map, "actor", "guard", {900, 0, 0}, R"("loop": false, "path": [[)" + readable(way) + ", 0, 0]]");
        verifyFound(map, kinds.toStdString());
        QCOMPARE(listed(surveyMap(map)).contains(R"(actor "guard" pins the player)"), !kinds.isEmpty());
    }

    void namesTheWayOutOfAPitThatWasDisabled()
    {
        Map map = raceTrack(300, 200);
        addExit(map, 1550);
        addPoint(map, "destination", "top", {400, 0, 0});
        addBrushEntity(map, "teleporter", "back", R"("target": "top")", {{0, -300, -120}, {20, -200, -80}});
        addBrushEntity(map, "trigger", "wire", R"("connections": [{"target": "back", "do": "disable"}])",
                       {{0, -100, -120}, {200, -80, 120}});
        const std::string findings = listed(surveyMap(map));
        QVERIFY2(findings.contains(R"(teleporter "back" has been disabled by trigger "wire")"), findings.c_str());
    }

    void aMoverThatOneSwitchStartsAndAnotherStopsIsNoAllClear()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBrushEntity(map, "platform", "wall", R"("spin": 20, "runs": "fired")", {{980, 0, -10}, {1220, 400, 10}});
        addSwitch(map, 200, R"("wait": -1, "target": "wall")");
        addSwitch(map, 700, R"("wait": -1, "target": "wall")");
        QVERIFY(surveyMap(map).verdict() != Verdict::Fine);
    }

    void waitsAtADoorThatOpensWhenAnotherHasClosed()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBrushEntity(
            map, "door", "",
            R"("opens": "use", "wait": 3, "connections": [{"target": "inner", "do": "fire", "on": "closed"}])",
            across(400, 416));
        addBrushEntity(map, "door", "inner", R"("opens": "fired", "wait": 0.5)", across(1200, 1216));
        verifyFound(map, "");
    }

    void takesAJumpPadToATimedDoor()
    {
        Map map = raceTrack(100);
        addBox(map, {800, 0, -120}, {1600, 150, 120});
        addSwitch(map, 200, R"("target": "timed")");
        addPoint(map, "destination", "top", {850, 220, 0});
        addBrushEntity(map, "push", "", R"("target": "top")", {{520, 0, -120}, {680, 20, 120}});
        addBrushEntity(map, "door", "timed", R"("wait": 4)", {{1010, 150, -120}, {1030, 400, 120}});
        addPoint(map, "goal", "out", {1550, 180, 0}, R"("exit": true)");
        verifyFound(map, "");
    }

    void runsToADoorThatASecondPressUnlocksForAWhile()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addPoint(map, "flag", "first", {0, 0, 0});
        addPoint(map, "flag", "second", {0, 0, 0});
        addPoint(map, "relay", "twice", {0, 0, 0}, R"("needs": ["first"], )" + pulse("second", "set", "clear", 4));
        addSwitch(
            map, 300,
            R"("wait": 1, "connections": [{"target": "twice", "do": "fire"}, )"
            R"({"target": "first", "do": "set", "delay": 0.2}, {"target": "first", "do": "clear", "delay": 2.5}])");
        addBrushEntity(map, "door", "", R"("needs": ["second"], "wait": 1)", across(900, 916));
        verifyFound(map, "");
    }

    void climbsALadderThatIsSinking()
    {
        Map map = raceTrack(100);
        addBox(map, {1000, 0, -120}, {1600, 200, 120});
        addPoint(map, "goal", "out", {1500, 230, 0}, R"("exit": true)");
        addBrushEntity(map, "trigger", "", R"("once": true, "target": "ladder")", across(400, 600));
        const Id ladder = addBrushEntity(map, "door", "ladder", R"("move": [0, -220, 0], "speed": 5, "wait": -1)",
                                         {{994, 0, -40}, {1000, 200, 40}});
        Brush rungs = *map.brush(*map.membersOf(ladder).begin());
        rungs.contents |= contents::ladder;
        MapChange change;
        change.put(std::move(rungs));
        map.apply(change);
        verifyFound(map, "softlock");
    }

    void jumpsAcrossSteppingStonesThatAreDoors()
    {
        Map map = raceTrack(100, 1400);
        addBox(map, {0, -300, -120}, {400, 0, 120});
        addBox(map, {400, -300, -120}, {1400, -200, 120}, contents::lava);
        for (const double west : {600, 1000}) {
            addBrushEntity(map, "door", "", R"("opens": "fired")", {{west, -20, -120}, {west + 200, 0, 120}});
        }
        addExit(map, 1550);
        verifyFound(map, "");
    }

    void aDroneTouchesAGoalThatLiesOnTheFloor()
    {
        Map map = hall("drone");
        addPoint(map, "goal", "out", {300, 0, 13}, R"("exit": true)");
        verifyFound(map, "");
    }
};

REGISTER_SUITE(InterruptionTest);

} // namespace brushwalk::test::interruptionSuite

#include "InterruptionTest.moc"
