#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace brushwalk::test::raceSuite {
namespace {

using namespace corridors;

bool hasDeadEnd(const Map& map, const Survey& survey, double west, double east)
{
    return std::ranges::any_of(survey.findings, [&](const Finding& each) {
        return each.severity == Severity::Error && each.position.x > west && each.position.x < east &&
               isProved(map, each);
    });
}

void reshape(Map& map, Id entity, BrushShape shape)
{
    Brush brush =
        *std::ranges::find(map.brushes(), entity, [](const auto& each) { return each.second->owner; })->second;
    brush.shape = std::move(shape);
    MapChange change;
    change.put(std::move(brush));
    map.apply(change);
}

} // namespace

/// Dead ends and ways on that are there only for a player who is quick.
class RaceTest : public QObject {
    Q_OBJECT

private slots:
    void racesATimerThatTheSpawnStarts()
    {
        Map closet = raceTrack(300);
        addExit(closet, 40);
        addBrushEntity(closet, "trigger", "", R"("once": true, "target": "timed")", across(200, 400));
        addBrushEntity(closet, "door", "timed", R"("wait": 10)", across(900, 916));
        QVERIFY(hasDeadEnd(closet, surveyMap(closet), 916, 1600));

        Map limited = raceTrack(300);
        addExit(limited, 1500);
        addBrushEntity(limited, "trigger", "",
                       R"("once": true, "connections": [{"target": "out", "do": "disable", "delay": 120}])",
                       across(200, 400));
        const Survey survey = surveyMap(limited);
        QVERIFY(finishes(limited, survey.finishingWalk.value()) && hasDeadEnd(limited, survey, 0, 1600));
    }

    void findsTheDeadEnd_data()
    {
        QTest::addColumn<QString>("what");
        for (const char* what : {"an outage as the firing arrives", "a wall that slides slowly",
                                 "a lever behind a hatch", "a strip that lies aslant"}) {
            QTest::newRow(what) << what;
        }
    }
    void findsTheDeadEnd()
    {
        QFETCH(QString, what);
        Map map = raceTrack(300);
        const std::string once = R"("wait": -1, "opens": "fired")";
        if (what.startsWith("an outage")) {
            addPoint(map, "flag", "power", {0, 0, 0}, R"("on": true)");
            addPoint(map, "relay", "panel", {0, 0, 0}, R"("needs": ["power"], "target": "gate")");
            addSwitch(map, 400, R"("wait": -1, "target": "panel", "delay": 5)");
            addSwitch(map, 700, R"("wait": 2, )" + pulse("power", "clear", "set", 1));
            addBrushEntity(map, "door", "gate", once, across(1300, 1316));
            addExit(map, 1500);
        } else if (what.startsWith("a wall")) {
            addSwitch(map, 400, R"("wait": -1, "connections": [{"target": "gate"}, {"target": "wall", "delay": 2}])");
            addBrushEntity(map, "door", "gate", once, across(100, 116));
            addBrushEntity(map, "door", "wall", once + R"(, "move": [0, 0, 240], "speed": 20, "blocked": "wait")",
                           across(1200, 1230).moved({0, 0, -240}));
            addExit(map, 40);
        } else if (what.startsWith("a lever")) {
            addSwitch(map, 400, R"("wait": -1, "target": "gate")");
            addBrushEntity(map, "door", "gate", once, {{890, 0, 0}, {910, 400, 120}});
            addBox(map, {890, 0, -120}, {910, 100, 0});
            addBox(map, {890, 150, -120}, {910, 400, 0});
            addBrushEntity(map, "button", "",
                           R"("pressedBy": "use", "wait": -1, "connections": [{"target": "gate", "do": "close"}])",
                           {{970, 105, -100}, {980, 145, -60}});
            addExit(map, 1500);
        } else {
            map = raceTrack(1400, 700);
            const Id strip =
                addBrushEntity(map, "trigger", "", R"("once": true, "target": "gate")", {{0, 0, 0}, {1, 1, 1}});
            reshape(map, strip, turnedBox({{-10, 0, -400}, {10, 10, 400}}, 40, {1000, 0, 0}));
            addBrushEntity(map, "door", "gate", once, {{300, -300, -120}, {316, 400, 120}});
            addPoint(map, "goal", "out", {100, -270, 0});
        }
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk && hasDeadEnd(map, survey, 0, 1600), listed(survey).c_str());
    }

    /// A door that was left open must not stay so in the situations in which it is locked.
    void locksADoorThatWasOpenWhenItWasFirstMet_data()
    {
        QTest::addColumn<double>("key");
        for (int key = 330; key <= 390; key += 10) {
            QTest::addRow("key at %d", key) << static_cast<double>(key);
        }
    }
    void locksADoorThatWasOpenWhenItWasFirstMet()
    {
        QFETCH(double, key);
        Map map = shell("quake");
        addSlab(map, -400, 400, 0);
        const double door = 100;
        addPoint(map, "item", "key", {key - 350, 20, 100});
        addPoint(map, "flag", "alarm", {0, 0, 0});
        addPoint(map, "counter", "count", {0, 0, 0}, R"("count": 2, "target": "alarm")");
        addBrushEntity(map, "trigger", "", R"("wait": 1, "target": "count")", {{-150, 0, 50}, {-50, 120, 200}});
        addBox(map, {door - 50, 0, -200}, {door + 50, 500, -50});
        addBox(map, {door - 50, 0, 50}, {door + 50, 500, 200});
        addBrushEntity(map, "door", "", R"("needs": ["key", "!alarm"], "range": 64)",
                       {{door - 5, 0, -50}, {door + 5, 120, 50}});
        addGoal(map, 0);
        QVERIFY(hasDeadEnd(map, surveyMap(map), -400, door));
    }

    void climbsBackBeforeADoorIsLocked()
    {
        Map map;
        addWallsAround(map, {{0, -20, -120}, {1600, 600, 120}});
        addBox(map, {0, -20, -120}, {1600, 0, 120});
        addBox(map, {800, 0, -120}, {1000, 300, 120});
        for (const double x : {794, 1000}) {
            addBox(map, {x, 0, -60}, {x + 6, 300, 60}, contents::solid | contents::ladder);
        }
        addPoint(map, "spawn", "", {200, 0, 0});
        addPoint(map, "flag", "lock", {0, 0, 0});
        addBrushEntity(map, "door", "", R"("needs": ["!lock"])", {{490, 0, -120}, {510, 600, 120}});
        addSwitch(map, 1200,
                  R"("wait": -1, "connections": [{"target": "gate"}, {"target": "lock", "do": "set", "delay": 30}])");
        addBrushEntity(map, "door", "gate", R"("wait": -1)", {{1400, 0, -120}, {1416, 600, 120}});
        addExit(map, 1550);
        QVERIFY(hasDeadEnd(map, surveyMap(map), 0, 490));
    }

    void crossesABeltThatIsStoppedForAWhile()
    {
        Map map = raceTrack(100);
        addBox(map, {400, 0, -120}, {1200, 400, -60});
        addBox(map, {400, 0, 60}, {1200, 400, 120});
        addBrushEntity(map, "push", "belt", R"("velocity": [500, 0, 0])", {{400, 0, -60}, {1200, 400, 60}});
        addSwitch(map, 1400, R"("wait": 8, )" + pulse("belt", "disable", "enable", 8));
        addPoint(map, "item", "key", {40, 30, 0});
        addExit(map, 1550, R"(, "needs": ["key"])");
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.complete && survey.findings.empty(), listed(survey).c_str());
    }

    /// At each delay the bot either gets back through the gate, or is so near to it that nothing is proved.
    void doesNotPassARaceThatItOnlyJustLost()
    {
        std::string verdicts;
        for (int tenths = 20; tenths <= 70; tenths += 2) {
            Map map = raceTrack(100);
            for (int baffle = 0; baffle < 5; ++baffle) {
                const double x = 450 + 180 * baffle;
                addBox(map, {x, 0, baffle % 2 == 0 ? -120 : -40}, {x + 16, 400, baffle % 2 == 0 ? 40 : 120});
            }
            addBrushEntity(map, "door", "seal", R"("wait": -1, "opens": "fired", "move": [0, -400, 0], "speed": 1000)",
                           across(300, 316).moved({0, 400, 0}));
            addSwitch(map, 1350,
                      R"("wait": -1, "connections": [{"target": "gate"}, {"target": "seal", "delay": )" +
                          toJson(tenths / 10.0) + "}]");
            addBrushEntity(map, "door", "gate", R"("wait": -1)", across(1480, 1496));
            addExit(map, 1560);
            const Survey survey = surveyMap(map);
            verdicts += hasDeadEnd(map, survey, 0, 1600) ? 'd' : (survey.complete && !survey.hasRace ? '.' : '?');
        }
        QVERIFY2(QString::fromStdString(verdicts).contains(QRegularExpression(R"(^\.+\?{3,}d+$)")), verdicts.c_str());
    }

    void racesAFiringThroughASecondStep_data()
    {
        QTest::addColumn<QString>("what");
        for (const char* what :
             {"a fuse that is spent too early", "a door before a room that seals", "a lever that needs a key"}) {
            QTest::newRow(what) << what;
        }
    }
    void racesAFiringThroughASecondStep()
    {
        QFETCH(QString, what);
        Map map = raceTrack(300);
        addExit(map, 40);
        const std::string seal = R"("wait": -1, "opens": "fired", "move": [0, -400, 0])";
        addBrushEntity(map, "door", "gate", R"("wait": -1, "opens": "fired")", across(100, 116));
        if (what.startsWith("a fuse")) {
            addPoint(map, "flag", "power", {0, 0, 0});
            addPoint(map, "item", "fuse", {900, 30, 0}, R"("enabled": false)");
            addPoint(map, "relay", "panel", {0, 0, 0}, R"("needs": ["power"], "target": "gate")");
            addSwitch(
                map, 500,
                R"("wait": -1, "connections": [{"target": "power", "do": "set", "delay": 15}, {"target": "fuse", "do": "enable"}])");
            addSwitch(map, 1300, R"("target": "panel", "needs": ["fuse"], "spends": true)");
        } else if (what.startsWith("a door")) {
            addBrushEntity(
                map, "trigger", "",
                R"("once": true, "connections": [{"target": "gate"}, {"target": "seal", "do": "open", "delay": 25}])",
                across(500, 540));
            addSwitch(map, 800, R"("target": "inner", "wait": -1)");
            addBrushEntity(map, "door", "inner", R"("wait": -1, "opens": "fired")", across(1000, 1016));
            addBrushEntity(map, "door", "seal", seal, across(1300, 1316).moved({0, 400, 0}));
        } else {
            addBrushEntity(map, "door", "seal", seal, across(600, 616).moved({0, 400, 0}));
            addBrushEntity(
                map, "trigger", "",
                R"("once": true, "connections": [{"target": "gate"}, {"target": "seal", "do": "open", "delay": 15}])",
                across(1000, 1040));
            addPoint(map, "item", "key", {1500, 30, 0});
            addSwitch(map, 1200, R"("wait": -1, "needs": ["key"], "connections": [{"target": "seal", "do": "close"}])");
        }
        const Survey survey = surveyMap(map);
        const auto isDeadEnd = [&](const Finding& each) {
            return each.severity == Severity::Error && isProved(map, each);
        };
        QVERIFY2(survey.finishingWalk && std::ranges::any_of(survey.findings, isDeadEnd), listed(survey).c_str());
    }

    /// A door that comes down on the player goes back up, and must then not be taken for shut.
    void backsOutUnderADoorThatReverses_data()
    {
        QTest::addColumn<double>("delay");
        for (int eighths = 6; eighths <= 18; ++eighths) {
            QTest::addRow("%d eighths of a second", eighths) << eighths / 8.0;
        }
    }
    void backsOutUnderADoorThatReverses()
    {
        QFETCH(double, delay);
        Map map = raceTrack(300);
        addExit(map, 1500);
        addBrushEntity(map, "door", "seal", R"("wait": -1, "opens": "fired", "move": [0, -400, 0], "speed": 1000)",
                       across(890, 910).moved({0, 400, 0}));
        addBrushEntity(map, "trigger", "", R"("once": true, "target": "seal", "delay": )" + toJson(delay),
                       across(1000, 1200));
        const Survey survey = surveyMap(map);
        const auto isLockedOut = [&](const Finding& each) { return each.position.x < 890 && isProved(map, each); };
        QVERIFY2(delay <= 1 ? survey.hasRace : std::ranges::any_of(survey.findings, isLockedOut),
                 listed(survey).c_str());
    }

    void boardsALiftThatIsBuiltAslant_data()
    {
        QTest::addColumn<double>("turn");
        for (const int turn : {11, 33, 45, 55, 60, 65}) {
            QTest::addRow("%d degrees", turn) << static_cast<double>(turn);
        }
    }
    void boardsALiftThatIsBuiltAslant()
    {
        QFETCH(double, turn);
        Map map;
        addWallsAround(map, {{-700, -320, -700}, {700, 700, 700}});
        for (const Bounds& floor : {Bounds{{-1000, -320, -1000}, {-100, 0, 1000}},
                                    {{-100, -320, -1000}, {1000, 0, -100}},
                                    {{-100, -320, 100}, {1000, 0, 1000}},
                                    {{100, -320, -100}, {400, 300, 100}},
                                    {{400, -320, -100}, {1000, 0, 100}},
                                    {{-100, -340, -100}, {100, -300, 100}}}) {
            addBrush(map, turnedBox(floor, turn));
        }
        const Id lift = addBrushEntity(map, "platform", "", R"("move": [0, 300, 0], "wait": 3, "speed": 100)",
                                       {{0, 0, 0}, {1, 1, 1}});
        reshape(map, lift, turnedBox({{-97, -300, -97}, {97, 0, 97}}, turn));
        addPoint(map, "spawn", "", {-600, 0, 0});
        addPoint(map, "goal", "", turnedBox({{290, 320, -10}, {310, 340, 10}}, turn).solid()->bounds().center());
        QVERIFY(finishes(map, surveyMap(map).finishingWalk.value()));
    }
};

REGISTER_SUITE(RaceTest);

} // namespace brushwalk::test::raceSuite

#include "RaceTest.moc"
