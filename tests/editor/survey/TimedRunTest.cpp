#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::timedRunSuite {
namespace {

using namespace corridors;

/// A floor with the exit, a wall 300 high at X = 800, and a pit beyond that.
Map walledPit(const Vec3& spawn)
{
    Map map;
    addWallsAround(map, {{0, -620, -120}, {1200, 900, 120}});
    addBox(map, {0, -620, -120}, {800, 0, 120});
    addBox(map, {800, -620, -120}, {820, 300, 120});
    addBox(map, {820, -620, -120}, {1200, -600, 120});
    addPoint(map, "spawn", "", spawn);
    addExit(map, 40);
    return map;
}

/// A door that a button opens for ten seconds.
void addTimedDoor(Map& map, double button, double door)
{
    addSwitch(map, button, R"("target": "timed")");
    addBrushEntity(map, "door", "timed", R"("wait": 10)", across(door, door + 16));
}

/// Returns the property of what needs them all.
std::string addCoins(Map& map, int count)
{
    for (int coin = 0; coin < count; ++coin) {
        addPoint(map, "item", "", {850.0 + 100 * coin, 30, coin % 2 == 0 ? 0 : 80}, R"("item": "coin")");
    }
    return R"("needs": [)" + joined(std::vector<std::string>(count, R"("coin")"), ", ") + "]";
}

} // namespace

/// What a player can do, or leave undone, while a timer runs.
class TimedRunTest : public QObject {
    Q_OBJECT

private slots:
    void runsPastWhatLiesOnTheShortestWay_data()
    {
        QTest::addColumn<QString>("what");
        QTest::addColumn<QString>("kinds");
        QTest::newRow("a key") << "key" << "softlock";
        QTest::newRow("a key, after a trigger that cannot be missed") << "key and trigger" << "softlock";
        QTest::newRow("a plate") << "plate" << "softlock";
        QTest::newRow("a trigger from wall to wall") << "trigger" << "";
    }
    void runsPastWhatLiesOnTheShortestWay()
    {
        QFETCH(QString, what);
        QFETCH(QString, kinds);
        Map map = raceTrack(60);
        addExit(map, 1550);
        addTimedDoor(map, 200, 1000);
        const bool hasKey = what.startsWith("key");
        addBrushEntity(map, "door", "last", hasKey ? R"("needs": ["key"], "wait": -1)" : R"("wait": -1)",
                       across(1300, 1316));
        if (hasKey) {
            addPoint(map, "item", "key", {600, 30, 0});
            addBrushEntity(map, "door", "closet", R"("wait": -1, "opens": "fired")", {{0, 0, 60}, {20, 400, 120}});
        }
        if (what != "key") {
            addBrushEntity(map, "trigger", "", hasKey ? R"("target": "closet")" : R"("target": "last")",
                           what == "plate" ? Bounds{{400, 0, -20}, {440, 4, 20}} : across(400, 420));
        }
        verifyFound(map, kinds.toStdString());
    }

    void bringsCoinsOutOfAVaultBeforeItShuts_data()
    {
        QTest::addColumn<int>("coins");
        QTest::addColumn<bool>("isUnlocked");
        for (const int coins : {1, 2, 6}) {
            QTest::addRow("%d behind a timed door", coins) << coins << false;
        }
        QTest::newRow("2 behind a door that is unlocked for a while") << 2 << true;
    }
    void bringsCoinsOutOfAVaultBeforeItShuts()
    {
        QFETCH(int, coins);
        QFETCH(bool, isUnlocked);
        Map map = raceTrack(300);
        addExit(map, 40, ", " + addCoins(map, coins));
        if (isUnlocked) {
            addPoint(map, "flag", "power", {0, 0, 0});
            addSwitch(map, 500, pulse("power", "set", "clear", 10));
            addBrushEntity(map, "door", "", R"("needs": ["power"])", across(700, 716));
        } else {
            addTimedDoor(map, 500, 700);
        }
        const Survey survey = surveyMap(map);
        QVERIFY(survey.complete && finishes(map, survey.finishingWalk.value()));
        // One who dawdles is shut in.
        const auto isInVault = [&](const Finding& each) { return each.position.x > 716 && isProved(map, each); };
        QVERIFY2(kindsOf(survey).contains("trap") && std::ranges::all_of(survey.findings, isInVault),
                 listed(survey).c_str());
    }

    void fetchesFromAVaultWithSomethingInTheWay_data()
    {
        QTest::addColumn<QString>("what");
        for (const char* what : {"a door with a button", "a door that opens late", "a timed door",
                                 "a button that the key ends", "a crawl", "a checkpoint and lava"}) {
            QTest::newRow(what) << what;
        }
    }
    void fetchesFromAVaultWithSomethingInTheWay()
    {
        QFETCH(QString, what);
        Map map = raceTrack(300);
        addExit(map, 40, R"(, "needs": ["key"])");
        addPoint(map, "item", "key", {1500, 30, 0});
        addSwitch(map, 500, R"("target": "timed")");
        addBrushEntity(map, "door", "timed", R"("wait": 25)", across(700, 716));
        if (what.startsWith("a door")) {
            addSwitch(map, 950, what.endsWith("late") ? R"("target": "inner", "delay": 4)" : R"("target": "inner")");
            addBrushEntity(map, "door", "inner", R"("wait": -1)", across(1350, 1366));
        } else if (what == "a timed door") {
            addSwitch(map, 950, R"("target": "inner")");
            addBrushEntity(map, "door", "inner", R"("wait": 8)", across(1350, 1366));
        } else if (what == "a button that the key ends") {
            addSwitch(map, 950, R"("target": "timed", "needs": ["!key"])");
        } else if (what == "a crawl") {
            addBox(map, {1200, 100, -120}, {1216, 400, 120});
        } else {
            addBrushEntity(map, "checkpoint", "", "", across(1300, 1320));
            addBrushEntity(map, "kill", "", "", {{1000, 0, 80}, {1040, 20, 120}});
        }
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.complete && survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, *survey.finishingWalk) && survey.openFindings(Severity::Error) > 0);
    }

    void callsALiftOnTheWayToATimedDoor_data()
    {
        QTest::addColumn<double>("spawn");
        for (const int spawn : {160, 175, 190, 200, 215, 230}) {
            QTest::addRow("from %d", spawn) << static_cast<double>(spawn);
        }
    }
    void callsALiftOnTheWayToATimedDoor()
    {
        QFETCH(double, spawn);
        Map map;
        addWallsAround(map, {{0, -20, -120}, {1600, 700, 120}});
        addBox(map, {0, -20, -120}, {800, 0, 120});
        addBox(map, {800, -20, -120}, {1600, 250, 120});
        addPoint(map, "spawn", "", {spawn, 0, 0});
        addExit(map, 40);
        addSwitch(map, 300, R"("target": "timed")");
        addSwitch(map, 450, R"("target": "lift", "delay": 2)");
        addBrushEntity(map, "door", "lift", R"("move": [0, 234, 0], "speed": 100, "wait": 2)",
                       {{660, 0, -120}, {792, 16, 120}});
        addBrushEntity(map, "door", "timed", R"("wait": 20)", {{1300, 250, -120}, {1316, 700, 120}});
        const Survey survey = surveyMap(map);
        const auto isBehindIt = [](const Finding& each) {
            return each.kind == FindingKind::Trap && each.position.x > 1316;
        };
        QVERIFY2(std::ranges::any_of(survey.findings, isBehindIt),
                 (listed(survey) + joined(survey.limits, " ")).c_str());
    }

    void namesWhatIsInTheWay_data()
    {
        QTest::addColumn<QString>("words");
        QTest::newRow("closet") << R"(or on to a goal once door "timed" has shut)";
        QTest::newRow("one way out")
            << R"(door "timed" has shut, and button "outer", which opens it, is out of reach; button "inner" acts only once)";
        QTest::newRow("shutter") << R"(platform "shutter" has stopped in the way)";
        QTest::newRow("alarm") << R"(door "gate" needs "alarm" to be off, and it stays on)";
    }
    void namesWhatIsInTheWay()
    {
        QFETCH(QString, words);
        const std::string_view name = QTest::currentDataTag();
        Map map = raceTrack(300);
        const auto addButton = [&](const std::string& own, double x, const std::string& properties) {
            addBrushEntity(map, "button", own, properties, {{x - 16, 90, 112}, {x + 16, 122, 120}});
        };
        if (name == "shutter") {
            addExit(map, 1500);
            addBrushEntity(map, "platform", "shutter", R"("move": [0, 380, 0], "speed": 200)", across(900, 940));
            addButton("", 200, R"("wait": -1, "connections": [{"target": "shutter", "do": "disable"}])");
        } else if (name == "alarm") {
            addExit(map, 1500);
            addPoint(map, "flag", "alarm", {0, 0, 0});
            addPoint(map, "item", "key", {400, 30, 0});
            addButton("", 200, R"("connections": [{"target": "alarm", "do": "set"}])");
            addBrushEntity(map, "door", "gate", R"("wait": -1, "needs": ["key", "!alarm"])", across(900, 916));
        } else {
            addExit(map, 40);
            addButton("outer", 500, R"("target": "timed")");
            addBrushEntity(map, "door", "timed", R"("wait": 5)", across(700, 716));
        }
        if (name == "one way out") {
            addButton("inner", 1400, R"("target": "timed", "wait": -1)");
        }
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
        QVERIFY2(listed(survey).contains(words.toStdString()), listed(survey).c_str());
    }

    void findsThePitThatCoinsFromAVaultOpen()
    {
        Map map = raceTrack(300, 120);
        addExit(map, 1550);
        addTimedDoor(map, 500, 700);
        addBrushEntity(map, "door", "bonus", addCoins(map, 2) + R"(, "wait": -1)", across(120, 136));
        verifyFound(map, "skip trap");
    }

    void aPinnedRunDoesNotHideTheTrapOfOneWhoDawdles()
    {
        Map map = raceTrack(300);
        addExit(map, 40, ", " + addCoins(map, 1));
        addTimedDoor(map, 500, 700);
        addSwitch(map, 850, R"("target": "gate", "wait": -1)");
        addBrushEntity(map, "door", "gate", R"("wait": -1)", across(120, 136));
        map.routes.push_back(pinned(surveyMap(map).finishingWalk.value()));
        verifyFound(map, "trap");
    }

    void runsFromAPlateThroughTheDoorThatItHolds_data()
    {
        QTest::addColumn<double>("speed");
        QTest::addColumn<double>("exit");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<bool>("finishable");
        QTest::newRow("into a closed room") << 100.0 << 40.0 << "trap" << true;
        QTest::newRow("to the exit") << 150.0 << 1550.0 << "" << true;
        QTest::newRow("too quick a door") << 4000.0 << 1550.0 << "unreachable" << false;
    }
    void runsFromAPlateThroughTheDoorThatItHolds()
    {
        QFETCH(double, speed);
        QFETCH(double, exit);
        QFETCH(QString, kinds);
        QFETCH(bool, finishable);
        Map map = raceTrack(200);
        addExit(map, exit);
        addBrushEntity(
            map, "trigger", "",
            R"("connections": [{"target": "held", "do": "open"}, {"target": "held", "do": "close", "on": "leave"}])",
            {{400, 0, -40}, {480, 10, 40}});
        addBrushEntity(map, "door", "held", R"("wait": -1, "speed": )" + toJson(speed), across(650, 666));
        verifyFound(map, kinds.toStdString(), finishable);
    }

    void isCrushedAndRespawnsBehindASlammedDoor_data()
    {
        QTest::addColumn<QString>("what");
        QTest::addColumn<QString>("blocked");
        QTest::addColumn<QString>("kinds");
        for (const char* what : {"timed door", "use door", "slow crusher", "piston"}) {
            QTest::newRow(what) << what << "crush" << "softlock";
        }
        QTest::newRow("a door that goes back") << "timed door" << "reverse" << "";
    }
    void isCrushedAndRespawnsBehindASlammedDoor()
    {
        QFETCH(QString, what);
        QFETCH(QString, blocked);
        QFETCH(QString, kinds);
        Map map = raceTrack(60);
        addExit(map, 1550);
        addBrushEntity(map, "door", "slam", R"("wait": -1, "speed": 3000)", across(300, 316));
        addBrushEntity(map, "trigger", "", R"("once": true, "connections": [{"target": "slam", "do": "open"}])",
                       across(90, 100));
        addBrushEntity(map, "trigger", "", R"("once": true, "connections": [{"target": "slam", "do": "close"}])",
                       across(640, 650));
        const std::string crushes = R"("wait": 5, "blocked": )" + toJson(blocked.toStdString());
        if (what == "timed door") {
            addSwitch(map, 900, R"("target": "crusher")");
            addBrushEntity(map, "door", "crusher", crushes, across(1100, 1116));
        } else if (what == "use door") {
            addBrushEntity(map, "door", "", crushes + R"(, "opens": "use")", across(1100, 1116));
        } else if (what == "slow crusher") {
            addBrushEntity(map, "platform", "", crushes + R"(, "move": [0, -220, 0], "speed": 200)",
                           {{1000, 220, -120}, {1150, 400, 120}});
        } else {
            addBrushEntity(map, "platform", "", crushes + R"(, "move": [0, 0, 240], "speed": 100)",
                           {{1000, 0, -360}, {1100, 400, -120}});
        }
        verifyFound(map, kinds.toStdString());
    }

    void waitsForTheMomentThatDoesHarm_data()
    {
        QTest::addColumn<bool>("isShutter");
        QTest::newRow("a tripwire that is armed later, and for a while") << false;
        QTest::newRow("a shutter that can be stopped while it is down") << true;
    }
    void waitsForTheMomentThatDoesHarm()
    {
        QFETCH(bool, isShutter);
        Map map = raceTrack(60);
        addExit(map, 1550);
        if (isShutter) {
            addBrushEntity(map, "platform", "shutter", R"("move": [0, -400, 0], "wait": 3)",
                           across(700, 720).moved(worldUp * 400.0));
            addBrushEntity(map, "trigger", "",
                           R"("once": true, "connections": [{"target": "shutter", "do": "disable"}])",
                           across(400, 410));
        } else {
            addPoint(map, "flag", "alarm", {0, 0, 0});
            addBrushEntity(map, "door", "gate", R"("wait": -1, "speed": 3000)", across(1300, 1316));
            addBrushEntity(map, "trigger", "", R"("once": true, "connections": [{"target": "gate", "do": "open"},
                {"target": "alarm", "do": "set", "delay": 10}, {"target": "alarm", "do": "clear", "delay": 40}])",
                           across(200, 210));
            addBrushEntity(map, "trigger", "",
                           R"("needs": ["alarm"], "connections": [{"target": "gate", "do": "close"}])",
                           across(600, 610));
        }
        verifyFound(map, "softlock");
    }

    void pressesAButtonWhileWhatItFiresIsArmed()
    {
        Map map = raceTrack(60);
        addExit(map, 1550);
        addPoint(map, "flag", "armed", {0, 0, 0});
        addPoint(map, "relay", "lock", {0, 0, 0},
                 R"("needs": ["armed"], "connections": [{"target": "gate", "do": "disable"}])");
        addBrushEntity(map, "door", "gate", "", across(1300, 1316));
        addSwitch(
            map, 300,
            R"("connections": [{"target": "armed", "do": "set", "delay": 4}, {"target": "armed", "do": "clear", "delay": 5}])");
        addSwitch(map, 600, R"("target": "lock")");
        verifyFound(map, "softlock");
    }

    void aPaddleBesideAWallWithAPitBehindItIsNoAllClear()
    {
        Map map = walledPit({200, 0, 0});
        addBrushEntity(map, "platform", "", R"("spin": 20, "axis": "z")", {{450, 120, -60}, {790, 136, 60}});
        const Survey survey = surveyMap(map);
        QVERIFY(!survey.complete || kindsOf(survey).contains("trap"));
    }

    void steersInAFallFromATeleporterOrTheStart()
    {
        for (const bool teleports : {false, true}) {
            Map map = walledPit(teleports ? Vec3{200, 0, 0} : Vec3{730, 600, 0});
            if (teleports) {
                addBrushEntity(map, "teleporter", "", R"("target": "high")", {{400, 0, 60}, {440, 100, 120}});
                addPoint(map, "destination", "high", {730, 600, 0});
            }
            verifyFound(map, "trap");
        }
    }

    void blamesNeitherATimerNorAPaymentThatIsNotThere()
    {
        Map counted = raceTrack(60);
        addExit(counted, 1550);
        addPoint(counted, "counter", "count", {0, 0, 0}, R"("count": 2, "target": "gate")");
        addSwitch(counted, 200, R"("target": "count", "wait": -1)");
        addBrushEntity(counted, "door", "gate", R"("wait": -1)", across(700, 716));
        const std::string few = listed(surveyMap(counted));
        QVERIFY2(few.contains(R"(door "gate" stays shut, even after button)"), few.c_str());

        Map hasty = raceTrack(300);
        addExit(hasty, 40, ", " + addCoins(hasty, 6));
        addSwitch(hasty, 500, R"("target": "timed", "wait": -1)");
        addBrushEntity(hasty, "door", "timed", R"("wait": 1)", across(700, 716));
        const std::string late = listed(surveyMap(hasty));
        QVERIFY2(late.contains("needs coin × 6, and no way was found") && !late.contains("used up"), late.c_str());
    }
};

REGISTER_SUITE(TimedRunTest);

} // namespace brushwalk::test::timedRunSuite

#include "TimedRunTest.moc"
