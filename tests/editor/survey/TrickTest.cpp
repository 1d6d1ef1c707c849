#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::trickSuite {
namespace {

constexpr const char* opensGate = R"("target": "gate", "pressedBy": "use")";

/// Two slabs, with death between them, for a player who takes 120 units to get up to speed.
Map chasm(double west, double east)
{
    Map map = shell();
    setPlayer(map, R"("runFactor": 1, "acceleration": 1, "airAcceleration": 0)");
    addSlab(map, -400, west, 0);
    addSlab(map, east, 400, 0);
    addBrushEntity(map, "kill", "", "", {{west, -600, -200}, {east, -400, 200}});
    addGoal(map, 0);
    return map;
}

/// A door that is open for a second, and right behind it one that opens only much later.
void addDoubleDoor(Map& map, std::string_view blocked)
{
    addDoorway(map, 0, 0, "first", R"("wait": 1, "speed": 600, "blocked": )" + toJson(blocked));
    addDoorway(map, 44, 0, "second", R"("wait": -1)");
    addBrushEntity(
        map, "button", "",
        R"("target": "first", "connections": [{"target": "second", "delay": 6}, {"target": "first", "do": "disable", "delay": 1}], "wait": -1)",
        {{-100, 100, -200}, {-68, 132, -192}});
}

/// A step off the tower falls short of the thing, and a jump flies over it.
Map towerOver(std::string_view thing)
{
    Map map = shell();
    addSlab(map, -400, -280, 0);
    addSlab(map, -280, 400, -590);
    addGoal(map, -590);
    if (thing == "dive into a chimney") {
        for (const double yaw : {0.0, 90.0, 180.0, 270.0}) {
            addBrush(map, turnedBox({{-70, -590, 54}, {70, -400, 70}}, yaw, {40, 0, 0}));
        }
    } else {
        addBrushEntity(map, "forbidden", "", "", {{0, -300, 90}, {10, -290, 100}});
    }
    return map;
}

/// A push throws the player onto a stone, from which no plain jump gets to the forbidden ledge.
Map stoneAfterAPush()
{
    Map map = shell("quake");
    setPlayer(map, R"("preset": "quake", "airSpeed": 0)");
    addSlab(map, -400, -220, 0);
    addSlab(map, 0, 40, 0);
    addSlab(map, 320, 400, 0);
    addBrushEntity(map, "kill", "", "", {{-220, -600, -200}, {320, -400, 200}});
    addBrushEntity(map, "push", "", R"("velocity": [500, 150, 0])", {{-240, 0, -200}, {-220, 200, 200}});
    addPoint(map, "goal", "end", {-360, 20, 150}, R"("exit": true)");
    addBrushEntity(map, "forbidden", "", "", {{360, 0, -200}, {400, 20, 200}});
    return map;
}

/// A shot shuts the door behind a player who is near the target, and in front of one who shoots from the start.
Map targetSeenThroughItsDoor()
{
    Map map = hall("quake");
    addBox(map, {-200, 0, -200}, {-184, 900, -50});
    addBox(map, {-200, 0, 50}, {-184, 900, 200});
    addBox(map, {-200, 128, -50}, {-184, 900, 50});
    addBrushEntity(map, "door", "gate", R"("move": [0, -128, 0], "wait": -1, "speed": 4000)",
                   {{-200, 128, -50}, {-184, 256, 50}});
    addBrushEntity(map, "func_button", "", R"("target": "gate", "health": "1")", {{392, 40, -40}, {400, 80, 40}});
    addPoint(map, "goal", "end", {0, 20, 150}, R"("exit": true)");
    return map;
}

/// The target lies at the end of a slot, half way down a drop.
Map targetSeenInAFall()
{
    Map map = shell("quake");
    addSlab(map, -400, -200, 0);
    addSlab(map, -200, 400, -590);
    addBox(map, {100, -230, -200}, {400, 900, 200});
    addBox(map, {100, -400, -200}, {400, -250, 200});
    addBrushEntity(map, "func_button", "", R"("target": "hit", "health": "1")", {{392, -250, -200}, {400, -230, 200}});
    addPoint(map, "flag", "hit", {0, 0, 0});
    addPoint(map, "goal", "end", {0, -570, 150}, R"("exit": true, "needs": ["hit"])");
    return map;
}

/// The target is at the east end, too far from what it moves to run there in time.
Map targetFarFrom(std::string_view moved)
{
    Map map = hall("quake");
    addBrushEntity(map, "func_button", "", R"("target": "moved", "health": "1")", {{392, 40, -40}, {400, 80, 40}});
    if (moved.ends_with("lift")) {
        addBrushEntity(map, "door", "moved", R"("move": [0, 300, 0], "speed": 600, "wait": 0.5)",
                       {{-400, -292, 100}, {-300, 8, 200}});
        addPoint(map, "goal", "end", {-350, 340, 150}, R"("exit": true)");
    } else {
        addBrushEntity(map, "door", "moved", R"("move": [0, 128, 0], "speed": 2000, "wait": 1)",
                       {{-400, 0, 100}, {-300, 128, 116}});
        addBox(map, {-300, 0, 100}, {-284, 900, 200});
        addBox(map, {-400, 128, 100}, {-300, 900, 116});
        addPoint(map, "goal", "end", {-350, 20, 180}, R"("exit": true)");
    }
    return map;
}

Map levelWith(std::string_view trick)
{
    if (trick.starts_with("shot from the")) {
        return targetFarFrom(trick);
    }
    if (trick == "hop that keeps the speed of a push") {
        return stoneAfterAPush();
    }
    if (trick == "shot from before a door") {
        return targetSeenThroughItsDoor();
    }
    if (trick == "shot in a fall") {
        return targetSeenInAFall();
    }
    if (trick == "long run-up") {
        return chasm(-100, 100);
    }
    if (trick.starts_with("dive")) {
        return towerOver(trick);
    }
    Map map = hall();
    addGoal(map, 0);
    if (trick == "button in reach of a jump" || trick == "button out of reach of a jump") {
        addGate(map, "-1");
        const double height = trick == "button in reach of a jump" ? 340 : 380;
        addBrushEntity(map, "button", "", opensGate, {{-340, height, -40}, {-260, height + 16, 40}});
    } else if (trick == "button overhead that must be touched") {
        setPlayer(map, R"("useReach": 1)");
        addGate(map, "-1");
        addBrushEntity(map, "button", "", R"("target": "gate")", {{-240, 220, -40}, {-160, 236, 40}});
    } else if (trick == "button overhead that shuts the way") {
        addPartition(map, 100, 0, 200);
        addBrushEntity(map, "door", "gate", R"("move": [0, -200, 0], "wait": -1, "speed": 4000)",
                       {{0, 200, -37}, {16, 400, 63}});
        addBrushEntity(map, "button", "", opensGate, {{-340, 340, -40}, {-260, 356, 40}});
    } else if (trick == "button passed in a fall") {
        map = shell();
        addSlab(map, -400, -200, 0);
        addSlab(map, -200, 400, -590);
        addGoal(map, -590);
        addDoorway(map, 200, -590, "gate", R"("wait": -1)");
        addBrushEntity(map, "button", "", opensGate, {{-200, -190, -200}, {-192, -160, 200}});
    } else if (trick == "target far overhead") {
        addGate(map, "-1");
        addBrushEntity(map, "func_button", "", R"("target": "gate", "health": "1")",
                       {{-340, 880, -40}, {-260, 896, 40}});
    } else if (trick.starts_with("jump off")) {
        // The wall is 25 units too high for a jump from the top stop.
        addBox(map, {100, 0, -200}, {116, 295, -100});
        addBrushEntity(map, "forbidden", "", "", {{100, 295, -200}, {116, 296, -100}});
        addBrushEntity(map, "platform", "",
                       trick.ends_with("lift") ? R"("move": [0, 188, 0], "runs": "ridden")" : R"("move": [0, 188, 0])",
                       {{-28, 0, -200}, {100, 12, -100}});
    } else if (trick == "ride on a door that opens as the player comes near") {
        addBrushEntity(map, "door", "", R"("move": [0, 170, 0], "speed": 100)", {{100, 0, -200}, {140, 40, -120}});
        addBrushEntity(map, "forbidden", "", "", {{100, 300, -200}, {140, 310, -120}});
    } else if (trick == "ladder overhead") {
        addBox(map, {13, 190, 37}, {53, 700, 77}, contents::ladder);
        addBrushEntity(map, "forbidden", "", "", {{3, 650, 27}, {63, 700, 87}});
    } else if (trick == "button in a long reach") {
        setPlayer(map, R"("useReach": 600)");
        addGate(map, "-1");
        addBrushEntity(map, "button", "", opensGate, {{-340, 700, -40}, {-260, 716, 40}});
    } else if (trick.starts_with("platform through the floor")) {
        const double low = trick.ends_with("late") ? -500 : -400;
        addBrushEntity(map, "platform", "", R"("move": [0, 900, 0], "speed": 400)",
                       {{83, low, -33}, {183, low + 16, 67}});
        addBrushEntity(map, "forbidden", "", "", {{113, 550, -3}, {153, 570, 37}});
    } else if (trick.starts_with("door")) {
        addDoubleDoor(map, trick == "door held with the body" ? "wait" : "crush");
    }
    return map;
}

/// The goal is on the start's side of a ditch, which has steps back. No plain jump gets to the ledge across it.
Map ledgeBeyondAGap(std::string_view behind)
{
    Map map = shell("quake");
    const double edge = behind.ends_with("far") || behind.ends_with("in the air") ? 250 : 100;
    addSlab(map, -400, -200, 0);
    addSlab(map, -200, -170, -40);
    addSlab(map, -170, edge, -80);
    addSlab(map, edge, 300, 0);
    if (behind.starts_with("shortcut")) {
        // The plain way to the ledge is a teleporter that needs the key.
        addSlab(map, 300, 400, behind.ends_with("no return") ? -300 : 0);
        addPoint(map, "item", "key", {-360, 20, 150});
        addPoint(map, "destination", "ledge", {200, 30, 0});
        addBrushEntity(map, "teleporter", "", R"("target": "ledge", "needs": ["key"])",
                       {{-400, 0, -200}, {-360, 80, -160}});
        addPoint(map, "goal", "end", {360, behind.ends_with("no return") ? -280.0 : 20.0, 150},
                 behind.contains("lock") ? R"("exit": true, "needs": ["key"])" : R"("exit": true)");
        return map;
    }
    addPoint(map, "goal", "end", {-360, 20, 150}, R"("exit": true)");
    if (behind != "hole") {
        addSlab(map, 300, 400, behind.starts_with("pit") ? -300 : 0);
    }
    if (behind.ends_with("forbidden")) {
        addBrushEntity(map, "forbidden", "", "", {{edge + 17, 0, -200}, {400, 20, 200}});
    } else if (behind.ends_with("accepted")) {
        addPoint(map, "accepted", "", {edge, 0, 0}, R"("kind": "trap", "radius": 300)");
    } else if (behind.ends_with("in the air")) {
        addBrushEntity(map, "forbidden", "", "", {{75, 45, -20}, {85, 60, 20}});
    } else if (behind.ends_with("without the trick")) {
        setPlayer(map, R"("preset": "quake", "airSpeed": 0)");
    } else if (behind.ends_with("stone")) {
        setPlayer(
            map,
            R"("preset": "quake", "steering": "direct", "walkSpeed": 200, "acceleration": 0.5, "friction": 30, "airAcceleration": 0)");
        addBox(map, {-70, -80, -200}, {-38, 0, 200});
        addBox(map, {-38, -80, -200}, {-8, -40, 200});
    } else if (behind.starts_with("trigger")) {
        addBrushEntity(map, "trigger", "", R"("connections": [{"target": "end", "do": "disable"}])",
                       {{340, 0, -200}, {400, 60, 200}});
    }
    return map;
}

} // namespace

/// What only a resourceful player does is tried, or else said not to be.
class TrickTest : public QObject {
    Q_OBJECT

private slots:
    void tries_data()
    {
        QTest::addColumn<bool>("finishable");
        QTest::addColumn<QString>("kinds");
        QTest::newRow("long run-up") << true << "";
        QTest::newRow("button in reach of a jump") << true << "";
        QTest::newRow("button out of reach of a jump") << false << "unreachable";
        QTest::newRow("button overhead that must be touched") << true << "";
        QTest::newRow("button overhead that shuts the way") << true << "softlock";
        QTest::newRow("button passed in a fall") << true << "softlock";
        QTest::newRow("target far overhead") << true << "";
        QTest::newRow("door held with the body") << true << "softlock";
        QTest::newRow("dive into a chimney") << true << "trap";
        QTest::newRow("dive through a forbidden spot") << true << "forbidden";
        QTest::newRow("ladder overhead") << true << "forbidden";
        QTest::newRow("button in a long reach") << true << "";
        QTest::newRow("platform through the floor") << true << "forbidden";
        QTest::newRow("platform through the floor, late") << true << "forbidden";
        QTest::newRow("hop that keeps the speed of a push") << true << "forbidden";
        QTest::newRow("shot from before a door") << true << "softlock";
        QTest::newRow("shot in a fall") << true << "softlock";
        QTest::newRow("shot from the lift") << true << "";
        QTest::newRow("shot from the timed door") << true << "";
        QTest::newRow("jump off a rising lift") << true << "forbidden";
        QTest::newRow("jump off a rising platform") << true << "forbidden";
        QTest::newRow("ride on a door that opens as the player comes near") << true << "forbidden";
        QTest::newRow("door that crushes") << false << "unreachable";
    }
    void tries()
    {
        QFETCH(bool, finishable);
        QFETCH(QString, kinds);
        const Map map = levelWith(QTest::currentDataTag());
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
        QCOMPARE(survey.finishable, std::optional(finishable));
        QVERIFY2(kindsOf(survey) == kinds.toStdString(), listed(survey).c_str());
        QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
        QVERIFY(!finishable || finishes(map, survey.finishingWalk.value()));
    }

    void namesTheTricksThatThePlayerHasAndTheBotLacks()
    {
        const auto notTriedIn = [](const Map& map) {
            return QString::fromStdString(joined(surveyMap(map).notTried, " "));
        };
        QCOMPARE(notTriedIn(hall()), "");
        VERIFY_CONTAINS(notTriedIn(hall("quake")), "Strafe jumps");
    }

    void whatLiesBeyondATrickMayHideAFault_data()
    {
        QTest::addColumn<QString>("doubt");
        QTest::newRow("ledge") << "";
        QTest::newRow("pit") << "no way leads back";
        QTest::newRow("pit, too far") << "";
        QTest::newRow("pit, accepted") << "";
        QTest::newRow("ledge, forbidden") << "the player gets into forbidden";
        QTest::newRow("forbidden spot in the air") << "the player gets into forbidden";
        QTest::newRow("pit, for a player without the trick") << "";
        QTest::newRow("pit, past a stepping stone") << "A chained jump";
        QTest::newRow("hole") << "out of the world";
        QTest::newRow("trigger that locks the goal") << "is activated";
        QTest::newRow("shortcut to a lock") << "";
        QTest::newRow("shortcut with no return") << "";
        QTest::newRow("shortcut to a lock, with no return") << R"(needs)";
    }
    void whatLiesBeyondATrickMayHideAFault()
    {
        QFETCH(const QString, doubt);
        const Survey survey = surveyMap(ledgeBeyondAGap(QTest::currentDataTag()));
        QVERIFY2(survey.findings.empty(), listed(survey).c_str());
        QVERIFY2(survey.complete == doubt.isEmpty(), joined(survey.limits, " ").c_str());
        VERIFY_CONTAINS(QString::fromStdString(joined(survey.limits, " ")), doubt);
    }

    void slipsIntoALowGapOnTheWay_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"ladder", "lift", "fall"}) {
            QTest::newRow(way) << way;
        }
    }
    void slipsIntoALowGapOnTheWay()
    {
        QFETCH(const QString, way);
        // Half way up a cliff, the wall beside it has a gap with nothing behind. Only a crouched player fits.
        Map map;
        addWallsAround(map, {{0, -600, -200}, {1200, 1100, 400}});
        addBox(map, {0, -16, -200}, {900, 0, 200});
        addBox(map, {900, -16, -200}, {1200, 800, 200});
        addBox(map, {0, 0, 184}, {820, 1100, 200});
        addBox(map, {900, 800, 184}, {1200, 1100, 200});
        addBox(map, {820, 0, 184}, {900, 400, 200});
        addBox(map, {820, 520, 184}, {900, 1100, 200});
        addPoint(map, "spawn", "", way == "fall" ? Vec3{1100, 800, 0} : Vec3{64, 0, 0});
        addPoint(map, "goal", "end", way == "fall" ? Vec3{64, 20, 0} : Vec3{1100, 820, 0});
        if (way == "ladder") {
            addBox(map, {892, 0, 96}, {900, 800, 184}, contents::solid | contents::ladder);
        } else if (way == "lift") {
            addBrushEntity(map, "platform", "", R"("move": [0, 784, 0], "runs": "ridden", "speed": 300)",
                           {{740, 0, -200}, {900, 16, 184}});
        }
        VERIFY_CONTAINS(QString::fromStdString(kindsOf(surveyMap(map))), "hole");
    }

    void aLongRunUpTakesAStrafeJumpFurther()
    {
        // The gap is too wide for one and a half times the running speed, and a pit lies beyond it.
        const auto surveyWith = [](double runway) {
            Map map;
            setPlayer(map, R"("preset": "quake")");
            addWallsAround(map, {{-runway, -600, -200}, {800, 900, 200}});
            addSlab(map, -runway, 0, 0);
            addSlab(map, 0, 800, -300);
            addSlab(map, 430, 600, 0);
            addBrushEntity(map, "kill", "", "", {{0, -300, -200}, {430, -200, 200}});
            addPoint(map, "spawn", "", {-100, 30, 0});
            addPoint(map, "goal", "end", {-200, 20, 150});
            return surveyMap(map);
        };
        QCOMPARE(surveyWith(400).verdict(), Verdict::Fine);
        const Survey doubted = surveyWith(4000);
        QVERIFY(doubted.findings.empty() && !doubted.complete);
        VERIFY_CONTAINS(QString::fromStdString(doubted.limits.front()), "A strafe jump");
    }

    void aTimedDoorThatOnlyATrickGetsThroughMayHideAFault()
    {
        const auto surveyWith = [](double wait) {
            Map map = hall("quake");
            addPoint(map, "goal", "end", {-360, 20, 150}, R"("exit": true)");
            addBrushEntity(map, "trigger", "", R"("target": "gate")", {{-400, 0, -200}, {-380, 900, -100}});
            addBrushEntity(map, "door", "gate", R"("move": [0, 900, 0], "speed": 9000, "wait": )" + toJson(wait),
                           {{300, 0, -200}, {316, 900, 200}});
            return surveyMap(map);
        };
        QCOMPARE(kindsOf(surveyWith(3)), std::string("trap"));
        const Survey doubted = surveyWith(1.7);
        QVERIFY(doubted.findings.empty() && !doubted.complete);
        VERIFY_CONTAINS(QString::fromStdString(doubted.limits.front()), "A strafe jump");
        QCOMPARE(surveyWith(0.7).verdict(), Verdict::Fine);
    }

    void moreTimersAtOnceThanAreTriedLeaveTheSurveyIncomplete()
    {
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 250, 0, "gate", R"("wait": -1, "range": 16, "needs": ["0", "1", "2", "3", "4"])");
        for (int index = 0; index < 5; ++index) {
            const std::string flag = std::to_string(index);
            addPoint(map, "flag", flag, {0, 0, 0});
            addBrushEntity(map, "trigger", "", pulse(flag, "set", "clear", 9),
                           {{-240 + 80.0 * index, 0, -200}, {-236 + 80.0 * index, 900, 200}});
        }
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.verdict(), Verdict::Unproved);
        VERIFY_CONTAINS(QString::fromStdString(survey.limits.front()), "more than 4 timed switches");
    }

    void aFerryThatCanBePutOutOfStepLeavesTheSurveyIncomplete()
    {
        const auto surveyWith = [](std::string_view blocked) {
            // The first comes up to the west wall, and meets the second over the middle of the chasm.
            Map map = shell();
            setPlayer(map, R"("runFactor": 1)");
            addSlab(map, -400, -270, 0);
            addSlab(map, 330, 400, 0);
            addBrushEntity(map, "kill", "", "", {{-270, -600, -200}, {330, -400, 200}});
            addGoal(map, 0);
            addBrushEntity(map, "platform", "", R"("move": [-300, 0, 0], "blocked": )" + toJson(blocked),
                           {{-100, 0, 100}, {-20, 60, 200}});
            addBrushEntity(map, "platform", "", R"("move": [300, 0, 0], "blocked": "crush")",
                           {{0, 0, 100}, {80, 60, 200}});
            return surveyMap(map);
        };
        const Survey survey = surveyWith("wait");
        QCOMPARE(survey.verdict(), Verdict::Unproved);
        VERIFY_CONTAINS(QString::fromStdString(survey.limits.front()), "out of step");
        QCOMPARE(surveyWith("crush").verdict(), Verdict::Fine);
    }

    void aPinnedRouteOverrulesAFalseAlarmAndLeadsOnFromThere()
    {
        // Only a hop off the stepping stone, without stopping on it, gets across.
        Map map = chasm(-100, 265);
        addSlab(map, 60, 80, 0);
        addEntity(map, R"("class": "forbidden")", Bounds{{300, 0, 150}, {308, 8, 158}});
        QCOMPARE(kindsOf(surveyMap(map)), std::string("unreachable"));
        const std::string route =
            R"({"format": "brushwalk-walk", "version": 1, "start": {"position": [-300, 0, 0]}, "inputs": [{"ticks": 78, "strafe": 1}, {"ticks": 60, "strafe": 1, "jump": true}, {"ticks": 90}]})";
        map.routes = {{route}};
        const Survey survey = surveyMap(map);
        QCOMPARE(kindsOf(survey), std::string("forbidden"));
        QCOMPARE(survey.finishable, std::optional(true));
        QVERIFY(finishes(map, *survey.finishingWalk) && isProved(map, survey.findings.front()));
    }
};

REGISTER_SUITE(TrickTest);

} // namespace brushwalk::test::trickSuite

#include "TrickTest.moc"
