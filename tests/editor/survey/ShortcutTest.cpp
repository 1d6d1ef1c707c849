#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::shortcutSuite {
namespace {

/// From X = 0 to the length, 128 wide, with the spawn near the west end.
Map corridor(double length, std::string_view preset = "default")
{
    Map map;
    map.apply({.player = PlayerSettings(preset)});
    addBox(map, {0, -400, -80}, {length, 900, -64});
    addBox(map, {0, -400, 64}, {length, 900, 80});
    addBox(map, {-16, -400, -80}, {0, 900, 80});
    addBox(map, {length, -400, -80}, {length + 16, 900, 80});
    addBox(map, {0, 900, -80}, {length, 916, 80});
    return map;
}

Bounds across(double west, double east, double low = 0, double high = 900)
{
    return {{west, low, -64}, {east, high, 64}};
}

void addEnds(Map& map, double spawn, const Vec3& goal)
{
    addPoint(map, "spawn", "", {spawn, 0, 0});
    addPoint(map, "goal", "", goal + worldUp * 20.0);
}

/// A drop at X = 1000, and beyond it the door "gate" before the goal.
Map dropBeforeAGate(std::string_view preset = "default")
{
    Map map = corridor(1500, preset);
    addBox(map, {0, -400, -64}, {1000, 0, 64});
    addBox(map, {1000, -400, -64}, {1500, -300, 64});
    addEnds(map, 60, {1460, -300, 0});
    addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1, "speed": 4000)", across(1300, 1316, -300));
    return map;
}

Map flat(double length, double spawn, double goal)
{
    Map map = corridor(length);
    addBox(map, {0, -400, -64}, {length, 0, 64});
    addEnds(map, spawn, {goal, 0, 0});
    return map;
}

std::string fires(std::string_view target, std::string_view action, double delay)
{
    return R"("connections": [{"target": )" + toJson(target) + R"(, "do": )" + toJson(action) + R"(, "delay": )" +
           toJson(delay) + "}]";
}

/// The goal is behind a door that a button 4,000 units away opens for four seconds.
Map farTimedDoor(std::string_view by)
{
    const bool isThrown = by == "push";
    Map map = corridor(5000);
    addBox(map, {0, -400, -64}, {4600, 0, 64});
    addBox(map, {4600, -400, -64}, {5000, by == "death" ? -300.0 : 0.0, 64});
    addEnds(map, 420, {40, 0, 0});
    addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": 4, "speed": 4000)", across(300, 316));
    addBrushEntity(map, "button", "", R"("target": "gate")", {{4480, 80, -64}, {4520, 130, -56}});
    if (by == "death") {
        addBrushEntity(map, "kill", "", "", across(4600, 5000, -300, -260));
    } else if (by != "nothing") {
        addPoint(map, "destination", "back", {480, 0, 0});
        addBrushEntity(map, std::string(by), "", isThrown ? R"("velocity": [-2400, 700, 0])" : R"("target": "back")",
                       across(4640, 4700, 0, 30));
    }
    return map;
}

/// Lava from X = 500 to 1500, with the spawn on its west bank.
Map lake(double goal)
{
    Map map = corridor(1900);
    addBox(map, {0, -400, -64}, {500, 0, 64});
    addBox(map, {1500, -400, -64}, {1900, 0, 64});
    addEnds(map, 100, {goal, 0, 0});
    addBrushEntity(map, "kill", "", "", across(500, 1500, -400, -260));
    return map;
}

void addBridge(Map& map, double seconds)
{
    addBrushEntity(map, "door", "bridge",
                   R"("move": [0, 270, 0], "speed": 400, "opens": "fired", "wait": )" + toJson(seconds),
                   across(500, 1500, -280, -270));
    addBrushEntity(map, "button", "", R"("target": "bridge")", {{380, 80, -64}, {420, 130, -56}});
}

Map lakeWith(std::string_view what)
{
    Map map = lake(1860);
    if (what == "a bridge that rises for a while") {
        addBridge(map, 3);
    } else if (what == "a stone that bobs") {
        addBox(map, {1200, -400, -64}, {1500, 0, 64});
        addBrushEntity(map, "platform", "", R"("move": [0, 200, 0], "speed": 80)", across(800, 920, -20, 0));
    } else {
        for (const double west : {500.0, 750.0, 1000.0, 1250.0}) {
            const std::string name = toJson(west);
            addBrushEntity(map, "door", name, R"("opens": "fired", "wait": -1)", across(west, west + 250, -20, 0));
            addBrushEntity(map, "trigger", "", R"("once": true, )" + fires(name, "remove", 0.8),
                           across(west, west + 250, 0, 20));
        }
    }
    return map;
}

Map levelWith(std::string_view what)
{
    if (what.starts_with("timed door by ")) {
        return farTimedDoor(what.substr(what.rfind(' ') + 1));
    }
    if (what.starts_with("lava with ")) {
        return lakeWith(what.substr(what.find("with ") + 5));
    }
    if (what == "step that rises for a while") {
        Map map = corridor(1600);
        addBox(map, {0, -400, -64}, {1600, 0, 64});
        addBox(map, {900, 0, -64}, {1600, 250, 64});
        addEnds(map, 60, {1560, 250, 0});
        addBrushEntity(map, "door", "step", R"("move": [0, 200, 0], "speed": 100, "opens": "fired", "wait": 1)",
                       across(780, 900, -200, 0));
        addBrushEntity(map, "button", "", R"("target": "step")", {{380, 80, -64}, {420, 130, -56}});
        return map;
    }
    if (what.contains("wire")) {
        Map map = flat(1200, 60, 1160);
        const double low = what.starts_with("high") ? 110 : 0;
        addBrushEntity(map, "kill", "", "", across(600, 604, low, what.starts_with("low") ? 20 : 900));
        return map;
    }
    if (what.starts_with("lift")) {
        Map map = flat(1200, 60, 1160);
        addBox(map, {700, 0, -64}, {1100, 250, 64});
        addBrushEntity(map, "door", "", R"("move": [0, -250, 0], "opens": "use", "wait": 2)", across(550, 700, 0, 250));
        return map;
    }
    if (what.starts_with("door")) {
        // The relay opens the gate only if the first door has closed by then.
        Map map = flat(2000, 60, 1960);
        addBrushEntity(
            map, "door", "",
            R"("opens": "use", "wait": 1, "connections": [{"on": "closed", "target": "shut"}], "blocked": )" +
                toJson(what == "door to go back and hold" ? "reverse" : "crush"),
            across(600, 616, 0, 400));
        addPoint(map, "flag", "shut", {0, 0, 0});
        addBrushEntity(map, "trigger", "", R"("once": true, )" + fires("check", "fire", 8), across(800, 840));
        addPoint(map, "relay", "check", {0, 0, 0}, R"("needs": ["shut"], "target": "gate")");
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1, "speed": 4000)", across(1600, 1616));
        return map;
    }
    if (what.starts_with("key")) {
        // The relay looks for the key once, some time after the trigger.
        Map map = flat(1500, 60, 1460);
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1, "speed": 4000)", across(1300, 1316));
        addBrushEntity(map, "trigger", "",
                       R"("once": true, )" + fires("check", "fire", what == "key in time" ? 5 : 0.5), across(200, 220));
        addPoint(map, "relay", "check", {0, 0, 0}, R"("needs": ["key"], "target": "gate")");
        addPoint(map, "item", "key", {900, 20, 0}, R"("item": "key")");
        return map;
    }
    Map map = dropBeforeAGate(what.ends_with("in Quake") ? "quake" : "default");
    if (what.contains("outrun")) {
        addBrushEntity(map, "trigger", "", R"("once": true, )" + fires("second", "enable", what == "outrun" ? 3 : 0.1),
                       across(200, 220));
        addBrushEntity(map, "trigger", "second", R"("target": "gate", "enabled": false)", across(600, 620));
    } else if (what == "order") {
        addBrushEntity(map, "trigger", "", R"("once": true, )" + fires("gate", "open", 4), across(200, 220));
        addBrushEntity(map, "trigger", "", R"("once": true, )" + fires("gate", "disable", 0), across(600, 620));
    } else {
        const double top = what.starts_with("plate") ? 8 : 900;
        addBrushEntity(map, "trigger", "", R"("target": "gate")", across(500, 532, what == "beam" ? 110 : 0, top));
    }
    return map;
}

} // namespace

/// A player can dodge what is meant to be touched, and get somewhere sooner than is meant.
class ShortcutTest : public QObject {
    Q_OBJECT

private slots:
    void judges_data()
    {
        QTest::addColumn<bool>("finishable");
        QTest::addColumn<bool>("hasDeadEnd");
        QTest::newRow("plate") << true << true;
        QTest::newRow("plate in Quake") << true << true;
        QTest::newRow("beam") << true << true;
        QTest::newRow("curtain") << true << false;
        QTest::newRow("low wire") << true << false;
        QTest::newRow("high wire") << true << false;
        QTest::newRow("wall of wire") << false << false;
        QTest::newRow("outrun") << true << true;
        QTest::newRow("too quick to outrun") << true << false;
        QTest::newRow("order") << true << true;
        QTest::newRow("door to go back and hold") << true << true;
        QTest::newRow("door that cannot be held") << true << false;
        QTest::newRow("lift that sinks flush with the floor") << true << false;
        QTest::newRow("step that rises for a while") << true << false;
        QTest::newRow("lava with a bridge that rises for a while") << true << false;
        QTest::newRow("lava with a stone that bobs") << true << false;
        QTest::newRow("lava with tiles that give way") << true << true;
        QTest::newRow("key in time") << true << true;
        QTest::newRow("key too late") << false << false;
        QTest::newRow("timed door by teleporter") << true << false;
        QTest::newRow("timed door by push") << true << false;
        QTest::newRow("timed door by death") << true << false;
        QTest::newRow("timed door by nothing") << false << false;
    }
    void judges()
    {
        QFETCH(bool, finishable);
        QFETCH(bool, hasDeadEnd);
        const Map map = levelWith(QTest::currentDataTag());
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
        QVERIFY2(survey.finishable == std::optional(finishable), listed(survey).c_str());
        const std::string kinds = kindsOf(survey);
        QVERIFY2((kinds.contains("softlock") || kinds.contains("trap")) == hasDeadEnd, listed(survey).c_str());
        QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
        QVERIFY(!finishable || finishes(map, survey.finishingWalk.value()));
    }

    void namesTheRelayThatLookedTooSoon()
    {
        VERIFY_CONTAINS(QString::fromStdString(listed(surveyMap(levelWith("key too late")))),
                        R"(door "gate" waits for relay "check", which needs the key)");
    }

    void floorBeyondAMoverThatTheBotCannotCrossGetsNoAllClear()
    {
        Map map = lake(30);
        QCOMPARE(surveyMap(map).verdict(), Verdict::Fine);

        addBridge(map, 0.5);
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.verdict(), Verdict::Unproved);
        VERIFY_CONTAINS(QString::fromStdString(survey.limits.front()), R"(lies beyond door "bridge")");

        addBrushEntity(map, "forbidden", "", "", across(1500, 1900, 0, 100));
        QCOMPARE(surveyMap(map).verdict(), Verdict::Fine);
    }

    void manyPlatesAndAHeapOfFlagsCostLittle()
    {
        const auto surveyWith = [](int count) {
            Map map = hall();
            addGoal(map, 0);
            std::vector<std::string> needs;
            for (int index = 0; index < count; ++index) {
                const std::string flag = "flag " + std::to_string(index);
                const int row = index / 4;
                const Vec3 corner{-200 + 90.0 * (index % 4), 0, -140 + 90.0 * row};
                addPoint(map, "flag", flag, {-380, 10, -180});
                addBrushEntity(map, "trigger", "", R"("once": true, "target": )" + toJson(flag),
                               {corner, corner + Vec3{20}});
                needs.push_back(toJson(flag));
            }
            addDoorway(map, 250, 0, "gate", R"("wait": -1, "needs": [)" + joined(needs, ", ") + "]");
            return surveyMap(map);
        };
        const Survey many = surveyWith(16);
        QCOMPARE(many.verdict(), Verdict::Fine);
        QVERIFY(many.ticks < 10 * surveyWith(3).ticks);
    }

    void aFerryThatIsStartedAtWillBesideAnotherLeavesTheSurveyIncomplete()
    {
        const auto surveyWith = [](std::string_view runs) {
            Map map = corridor(3400);
            addBox(map, {0, -400, -64}, {400, 0, 64});
            addBox(map, {3000, -400, -64}, {3400, 0, 64});
            addEnds(map, 60, {3360, 0, 0});
            addBrushEntity(map, "kill", "", "", across(400, 3000, -400, -300));
            addBrushEntity(map, "platform", "", R"("move": [1100, 0, 0], "blocked": "crush", "speed": 220)",
                           across(400, 600, -20, 0));
            addBrushEntity(map, "platform", "second",
                           R"("move": [-1100, 0, 0], "blocked": "crush", "speed": 220, "runs": )" + toJson(runs),
                           across(2800, 3000, -20, 0));
            if (runs == "fired") {
                addBrushEntity(map, "button", "", R"("wait": -1, )" + fires("second", "open", 0),
                               {{180, 80, -64}, {220, 130, -56}});
            }
            return surveyMap(map);
        };
        const Survey survey = surveyWith("fired");
        QVERIFY(!survey.complete);
        VERIFY_CONTAINS(QString::fromStdString(joined(survey.limits, " ")), "in or out of step");
        QCOMPARE(surveyWith("always").verdict(), Verdict::Fine);
    }
};

REGISTER_SUITE(ShortcutTest);

} // namespace brushwalk::test::shortcutSuite

#include "ShortcutTest.moc"
