#include "editor/analysis/Checks.h"
#include "editor/survey/report/Baseline.h"
#include "editor/survey/report/SurveyReport.h"
#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::progressSuite {
namespace {

/// A button on the north wall that does one thing to its target, and five seconds later another.
void addTimer(Map& map, std::string_view target, std::string_view first, std::string_view then, double x)
{
    const std::string aim = R"({"target": )" + toJson(target) + R"(, "do": )";
    addBrushEntity(map, "button", "",
                   R"("connections": [)" + aim + toJson(first) + "}, " + aim + toJson(then) + R"(, "delay": 5}])",
                   {{x, 100, -200}, {x + 32, 132, -192}});
}

/// The hall with its east half 200 lower, and the goal there.
Map steppedHall()
{
    Map map = shell();
    addSlab(map, -400, -100, 0);
    addSlab(map, -100, 400, -200);
    addGoal(map, -200);
    return map;
}

Map hallWithGoal()
{
    Map map = hall();
    addGoal(map, 0);
    return map;
}

constexpr const char* goldLock = R"("needs": ["gold key"], "wait": -1)";
const Vec3 westCorner{-370, 20, 170};

Map levelWithKeys(std::string_view kind)
{
    Map map = kind == "drop before the key" || kind == "drop after the key" ? steppedHall() : hallWithGoal();
    if (kind == "drop before the key") {
        addDoorway(map, 200, -200, "vault", goldLock);
    } else if (kind == "drop after the key") {
        addDoorway(map, -140, 0, "vault", goldLock);
    } else if (kind == "key beside an open way" || kind == "required key beside an open way") {
        addBrushEntity(map, "door", "vault", goldLock, {{0, 0, -50}, {16, 200, 50}});
    } else if (kind == "key spent on the wrong door") {
        addDoorway(map, 200, 0, "vault", goldLock + std::string(R"(, "spends": true)"));
        addBrushEntity(map, "door", "closet", goldLock + std::string(R"(, "spends": true, "range": 16)"),
                       {{-100, 0, -200}, {0, 200, -184}});
    } else {
        addDoorway(map, 0, 0, "vault", goldLock);
    }
    if (kind != "no key") {
        addPoint(map, "item", "gold key", kind == "key behind its door" ? Vec3{300, 20, 170} : westCorner,
                 kind.starts_with("required") ? R"("required": true)" : "");
    }
    return map;
}

Map levelWithTiming(std::string_view kind)
{
    Map map = hallWithGoal();
    if (kind == "door that opens once") {
        addDoorway(map, 0, 0, "gate", R"("wait": 1)");
        addBrushEntity(map, "trigger", "", R"("target": "gate", "once": true)", {{-100, 0, -50}, {-50, 100, 50}});
    } else if (kind == "timed doors in a row") {
        addDoorway(map, 0, 0, "first", R"("wait": 3)");
        addDoorway(map, 200, 0, "second", R"("wait": 3)");
        addButton(map, "first", {-200, 100, -200});
        addButton(map, "second", {-390, 100, 192});
        addButton(map, "first", {60, 100, -200});
    } else if (kind == "crushers in a row") {
        for (const double x : {-100.0, 100.0}) {
            addBrushEntity(map, "platform", "",
                           R"("move": [0, 260, 0], "blocked": "crush", "wait": 0.6, "speed": )" + toJson(500 + x),
                           {{x, 0, -200}, {x + 80, 600, 200}});
        }
    } else if (kind == "death behind a slammed door") {
        addDoorway(map, -100, 0, "gate", R"("wait": -1, "opens": "near")");
        addBrushEntity(
            map, "trigger", "",
            R"("once": true, "connections": [{"target": "gate", "do": "close"}, {"target": "gate", "do": "disable"}])",
            {{150, 0, -200}, {170, 100, 200}});
        addBrushEntity(map, "kill", "", "", {{300, 0, 150}, {400, 8, 200}});
    } else if (kind == "checkpoint that turns deadly") {
        addPoint(map, "checkpoint", "camp", {0, 0, 150});
        addBrushEntity(map, "kill", "flood", R"("enabled": false)", {{-60, 0, 100}, {60, 50, 200}});
        addBrushEntity(map, "trigger", "", R"("connections": [{"target": "flood", "do": "enable"}])",
                       {{200, 0, -200}, {220, 100, -150}});
    } else if (kind == "curse that shows for a while" || kind == "key that shows for a while") {
        const bool isCurse = kind.starts_with("curse");
        addDoorway(map, 250, 0, "gate",
                   R"("wait": -1, "range": 16, "needs": [)" + toJson(isCurse ? "!idol" : "idol") + "]");
        addPoint(map, "item", "idol", {100, 20, 170}, R"("enabled": false)");
        addTimer(map, "idol", "enable", "disable", -390);
    } else if (kind == "two timed flags") {
        addDoorway(map, 250, 0, "gate", R"("wait": -1, "range": 16, "needs": ["a", "b"])");
        for (const auto& [flag, x] : {std::pair("a", -390.0), {"b", -90.0}}) {
            addPoint(map, "flag", flag, {0, 0, 0});
            addTimer(map, flag, "set", "clear", x);
        }
    } else if (kind == "toll door that closes again") {
        addDoorway(map, 0, 0, "toll", R"("needs": ["gold key"], "spends": true)");
        addPoint(map, "item", "gold key", westCorner);
    } else if (kind == "ring that only talks") {
        addPoint(map, "relay", "chatter", {0, 0, 0}, R"("target": "chatter", "delay": 1, "message": "Hello")");
        addBrushEntity(map, "trigger", "", R"("target": "chatter", "once": true)", {{0, 0, -200}, {20, 100, 200}});
    } else if (kind == "bridge that falls") {
        map = shell();
        setPlayer(map, R"("onDeath": "restart", "runFactor": 1)");
        addSlab(map, -400, -260, 0);
        addSlab(map, 300, 400, 0);
        addGoal(map, 0);
        addBrushEntity(map, "kill", "", "", {{-260, -600, -200}, {300, -400, 200}});
        addBrushEntity(map, "func_wall", "bridge", "", {{-260, -16, -200}, {300, 0, 200}});
        addBrushEntity(map, "trigger", "",
                       R"("once": true, "connections": [{"target": "bridge", "do": "remove", "delay": 2.6}])",
                       {{-240, 0, -200}, {-220, 900, 200}});
    } else if (kind == "way round a trigger") {
        // Only a player who does not slam the door gets at the switch for a pit.
        addPartition(map, 96, 0, 200);
        addBrushEntity(map, "door", "slab", R"("move": [0, -200, 0], "speed": 4000, "wait": -1)",
                       {{0, 200, -35}, {16, 400, 61}});
        addBrushEntity(map, "trigger", "", R"("target": "slab", "once": true)", {{68, 0, -3}, {84, 200, 29}});
        addBrushEntity(map, "trigger", "", R"("connections": [{"target": "lair", "do": "enable"}])",
                       {{200, 0, 150}, {240, 8, 200}});
        addBrushEntity(map, "push", "lair", R"("velocity": [0, 300, 0], "enabled": false)",
                       {{-400, 0, -200}, {-100, 8, 200}});
        setPlayer(map, R"("airAcceleration": 0)");
    }
    return map;
}

Map levelWithSwitches(int count)
{
    Map map = hallWithGoal();
    addGate(map, "-1");
    addPoint(map, "counter", "all", {0, 400, 0}, R"("target": "gate", "count": )" + toJson(count));
    for (int index = 0; index < count; ++index) {
        const int row = index / 8;
        const Vec3 corner{-396 + 48.0 * (index % 8), row < 2 ? 100 : 260, row % 2 == 0 ? -200 : 192};
        addBrushEntity(map, "button", "", R"("target": "all", "wait": -1, "pressedBy": "use")",
                       {corner, corner + Vec3{32, 32, 8}});
    }
    return map;
}

Baseline baselineOf(const Survey& survey)
{
    const auto goalJson = [](const ReachedGoal& goal) {
        return JsonObject().add("id", goal.entity).add("name", goal.name).text();
    };
    JsonObject report;
    report.add("complete", true)
        .add("reachableArea", survey.reachableArea)
        .addRaw("goals", jsonArray(survey.goals, goalJson));
    return parseBaseline(report.addRaw("floor", floorJson(survey)).text(), "report.json").value();
}

} // namespace

/// Whether a level can be finished, and always.
class ProgressTest : public QObject {
    Q_OBJECT

private slots:
    void judges_data()
    {
        QTest::addColumn<bool>("hasKeys");
        QTest::addColumn<bool>("finishable");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("words");
        QTest::newRow("key before its door") << true << true << "" << "";
        QTest::newRow("drop after the key") << true << true << "" << "";
        QTest::newRow("no key") << true << false << "unreachable"
                                << R"(door "vault" needs the gold key, which nothing gives)";
        QTest::newRow("key behind its door")
            << true << false << "unreachable" << R"(the gold key is out of reach, and door "vault" needs it)";
        QTest::newRow("drop before the key")
            << true << true << "softlock"
            << R"(after this drop the gold key is out of reach, and door "vault" needs it)";
        QTest::newRow("key spent on the wrong door")
            << true << true << "softlock" << R"(after door "closet" is paid for, the gold key is used up)";
        QTest::newRow("key beside an open way") << true << true << "skip" << "without the gold key";
        QTest::newRow("required key beside an open way") << true << true << "skip" << "without the gold key";
        QTest::newRow("door that opens once") << false << true << "softlock" << "acts only once";
        QTest::newRow("timed doors in a row") << false << true << "" << "";
        QTest::newRow("crushers in a row") << false << true << "" << "";
        QTest::newRow("death behind a slammed door") << false << true << "softlock" << "after a death";
        QTest::newRow("checkpoint that turns deadly")
            << false << true << "stuck" << R"(checkpoint "camp" respawns the player where it dies)";
        QTest::newRow("curse that shows for a while") << false << true << "softlock" << "after the idol is picked up";
        QTest::newRow("key that shows for a while") << false << true << "" << "";
        QTest::newRow("two timed flags") << false << true << "" << "";
        QTest::newRow("toll door that closes again") << false << true << "softlock" << "the gold key is used up";
        QTest::newRow("ring that only talks") << false << true << "" << "";
        QTest::newRow("bridge that falls") << false << true << "" << "";
        QTest::newRow("way round a trigger")
            << false << true << "stuck" << R"(push "lair" keeps the player in the air)";
    }
    void judges()
    {
        QFETCH(bool, hasKeys);
        QFETCH(bool, finishable);
        QFETCH(QString, kinds);
        QFETCH(QString, words);
        const std::string_view name = QTest::currentDataTag();
        const Map map = hasKeys ? levelWithKeys(name) : levelWithTiming(name);
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
        QCOMPARE(survey.finishable, std::optional(finishable));
        QVERIFY2(kindsOf(survey) == kinds.toStdString(), listed(survey).c_str());
        VERIFY_CONTAINS(QString::fromStdString(listed(survey)), words);
        QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
        QVERIFY(!finishable || finishes(map, survey.finishingWalk.value()));
        QCOMPARE(survey.verdict() == Verdict::Fine, kinds.isEmpty() || name == "key beside an open way");
        QCOMPARE(survey.verdict(Severity::Note) == Verdict::Fine, kinds.isEmpty());
        QCOMPARE(headlineOf(survey) == "Can always be finished.", kinds.isEmpty() || kinds == "skip");

        const Survey alone = surveyMap(map, {.jobs = 1});
        QCOMPARE(listed(alone), listed(survey));
        QCOMPARE(alone.ticks, survey.ticks);
    }

    void aCheckpointNeedsRoomAndFloorAndMustNotKill()
    {
        const auto problemOf = [](const Vec3& place) {
            Map map = shell();
            addSlab(map, -400, 100, 0);
            addBox(map, {-100, 200, -200}, {0, 230, 200});
            addBrushEntity(map, "kill", "", "", {{40, 0, -200}, {100, 8, 200}});
            addPoint(map, "checkpoint", "camp", place);
            const std::vector<MapProblem> problems = checkMap(map, CollisionWorld(map));
            return problems.empty() ? QString() : QString::fromStdString(problems.front().message).section(", ", -1);
        };
        QCOMPARE(problemOf({-200, 0, 0}), "");
        QCOMPARE(problemOf({-50, 100, 0}), "where there is no room");
        QCOMPARE(problemOf({250, 0, 0}), "with nothing below it");
        QCOMPARE(problemOf({70, 0, 0}), "which kills it");
    }

    void withoutAnExitAllGoalsMustBeTouchedInOneRun()
    {
        Map map = steppedHall();
        addPoint(map, "goal", "upstairs", westCorner);
        QCOMPARE(kindsOf(surveyMap(map)), std::string("softlock"));
        map = steppedHall();
        addPoint(map, "goal", "bonus", westCorner);
        addPoint(map, "goal", "way out", {0, -180, 0}, R"("exit": true)");
        QCOMPARE(listed(surveyMap(map)), std::string());
    }

    void thirtySwitchesInAnyOrderCostLittleMoreThanThree()
    {
        const Survey few = surveyMap(levelWithSwitches(3));
        const Survey many = surveyMap(levelWithSwitches(30));
        QCOMPARE(many.finishable, std::optional(true));
        QCOMPARE(listed(many), std::string());
        qInfo("%lld ticks in %.2f s, against %lld in %.2f s", static_cast<long long>(many.ticks), many.seconds,
              static_cast<long long>(few.ticks), few.seconds);
        QVERIFY(many.ticks <= 10 * few.ticks);
    }

    void theProgressionShowsGatesDropsAndSoftlocks()
    {
        const Survey survey = surveyMap(levelWithKeys("drop before the key"));
        const Progression& progression = survey.progression;
        QCOMPARE(progression.areas.size(), 3U);
        QCOMPARE(progression.areas[0].holds, std::vector<std::string>{"the gold key"});
        QCOMPARE(progression.passages.size(), 2U);
        QVERIFY(progression.passages[0].isOneWay && progression.passages[0].isSoftlock);
        QCOMPARE(joined(progression.passages[1].label, " "), std::string(R"(door "vault" needs the gold key)"));
        QVERIFY(progression.areas[2].hasGoal && !progression.passages[1].isSoftlock);
        for (const FloorPatch& patch : survey.floor) {
            const double x = averageOf(patch.polygon).x;
            QVERIFY(std::abs(x - 208) < 80 || patch.stage == (x > 208 ? 1 : 0));
        }
    }

    void coverageNamesWhatWasNotReached()
    {
        const SurveyCoverage coverage = surveyMap(levelWithKeys("key behind its door")).coverage;
        COMPARE_NEAR(coverage.floorArea, 784.0 * 400, 4000);
        QCOMPARE(std::pair(coverage.itemsReached, coverage.itemCount), std::pair(0, 1));
        QCOMPARE(coverage.missed.size(), 3U);
        QCOMPARE(coverage.missed[1].what, std::string(R"(item "gold key")"));
        QVERIFY(coverage.missed[2].position.x > 0);
    }

    void aBaselineFailsOnlyOnWhatWasLost()
    {
        const Map before = hallWithGoal();
        const Baseline baseline = baselineOf(surveyMap(before));
        const auto lostWith = [&](const Bounds& box) {
            Map map = before;
            addBox(map, box.min, box.max);
            return QString::fromStdString(joined(lostSince(baseline, surveyMap(map)), " "));
        };
        QCOMPARE(lostWith({{0, 0, 0}, {64, 128, 64}}), "");
        QCOMPARE(lostWith({{-100, 0, -200}, {300, 8, 200}}), "");
        VERIFY_CONTAINS(lostWith({{-200, 0, -200}, {200, 900, 0}}), "gone or built over");
        VERIFY_CONTAINS(lostWith({{0, 0, -200}, {16, 900, 200}}), "is no longer reached. 15");
        VERIFY_CONTAINS(lostWith({{-400, 0, 60}, {400, 900, 76}}), "can no longer be reached");
    }
};

REGISTER_SUITE(ProgressTest);

} // namespace brushwalk::test::progressSuite

#include "ProgressTest.moc"
