#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::nookSuite {
namespace {

/// A hall along X, over lava. The spawn is on a balcony that ends at X = 200.
Map balcony(const QString& preset, const Vec3& spawn = {40, 0, 0})
{
    Map map = mapFrom(R"("player": {"preset": )" + toJson(preset.toStdString()) + "}");
    addWallsAround(map, {{0, -1000, -100}, {1000, 1200, 100}});
    addBox(map, {0, -1020, -100}, {1000, -1000, 100});
    addBox(map, {0, -1000, -100}, {1000, -900, 100}, contents::empty | contents::lava);
    addBox(map, {0, -20, -100}, {200, 0, 100});
    addPoint(map, "spawn", "", spawn);
    return map;
}

void addExit(Map& map, const Vec3& position)
{
    addPoint(map, "goal", "out", position, R"("exit": true)");
}

/// A wall that fills the hall from `west` on, but for a gap to crawl along, with the exit at its end.
void addVent(Map& map, double west, double sill)
{
    const double height = map.player().box().size().y * map.player().crouchFactor + 24;
    addBox(map, {west, -1000, -100}, {1000, sill, 100});
    addBox(map, {west, sill + height, -100}, {1000, 1200, 100});
    addExit(map, {960, sill, 0});
}

/// Its rim is under lava, and its floor is part of a larger one.
void addWell(Map& map, double west, double east)
{
    addBox(map, {0, -820, -100}, {1000, -800, 100});
    for (const auto& [from, to] : {std::pair(0.0, west), {east, 1000.0}}) {
        addBox(map, {from, -800, -100}, {to, -600, 100});
        addBox(map, {from, -600, -100}, {to, -590, 100}, contents::empty | contents::lava);
    }
    addExit(map, {(west + east) / 2, -800, 0});
}

void buildNook(Map& map, std::string_view way)
{
    const Vec3 body = map.player().box().size();
    if (way == "under the balcony") {
        addBox(map, {0, -3 * body.y - 20, -100}, {200, -3 * body.y, 100});
        addExit(map, {40, -3 * body.y, 0});
    } else if (way == "a vent across a gap") {
        addVent(map, 340, 10);
    } else if (way == "a drain above water") {
        addBox(map, {200, -900, -100}, {500, -10, 100}, contents::empty | contents::water);
        addBox(map, {200, -420, -100}, {500, -400, 100});
        addVent(map, 500, 0);
    } else if (way == "a vent behind a ladder") {
        addBox(map, {0, 0, -30}, {6, 1200, 30}, contents::solid | contents::ladder);
        addVent(map, 6 + 3 * body.x, 3 * body.y);
    } else if (way == "a vent beside a jump pad") {
        addBrushEntity(map, "push", "", R"("velocity": [0, 1000, 0])", {{120, 0, -100}, {200, 10, 100}});
        addVent(map, 200, 350);
    } else if (way == "a vent below a teleporter's exit") {
        addPoint(map, "destination", "air", {600 - body.x, 600, 0});
        addBrushEntity(map, "teleporter", "", R"("target": "air")", {{160, 0, -100}, {200, 200, 100}});
        addVent(map, 600, 300);
    } else if (way == "a tower below a teleporter's exit") {
        addPoint(map, "destination", "air", {500, 900, 0});
        addBrushEntity(map, "teleporter", "", R"("target": "air")", {{160, 0, -100}, {200, 200, 100}});
        addBox(map, {200, -1000, -100}, {220, 1200, 100});
        addBox(map, {620, -1000, -40}, {700, -300, 40});
        addExit(map, {660, -300, 0});
    } else if (way == "a well in the lava") {
        addWell(map, 420, 480);
    } else if (way == "a door beside a belt") {
        addBox(map, {200, -20, -100}, {800, 0, 100});
        addBrushEntity(map, "push", "", R"("velocity": [200, 0, 0])", {{200, 0, -100}, {1000, 10, 20}});
        addBox(map, {200, 0, 20}, {550, 1200, 100});
        addBox(map, {700, 0, 20}, {1000, 1200, 100});
        addBrushEntity(map, "goal", "out", R"("exit": true)", {{550, 0, 90}, {700, 100, 100}});
    } else if (way == "round a wall") {
        addBox(map, {200, -20, -100}, {1000, 0, 0});
        addBox(map, {500, -1000, -100}, {510, 1200, 12});
        addExit(map, {960, 0, -50});
    } else {
        std::vector<Face> bank = BrushShape::box({{200, -125, -100}, {650, 200, 101}}).faces();
        bank.push_back({.points = {Vec3{0, -125, 100}, Vec3{64, -125, 100}, Vec3{0, 105, -100}}});
        addBrush(map, BrushShape(bank));
        addBox(map, {650, -50, -100}, {1000, -30, 100});
        addExit(map, {960, -30, 0});
    }
}

/// A ledge that a fall gets to by going under one screen, and then round the next. Returns a box at its far end.
Bounds addScreenedLedge(Map& map, double wall)
{
    addBox(map, {wall, -200, -100}, {wall + 10, 1200, 100});
    addBox(map, {wall + 70, -1000, -100}, {wall + 80, 1200, 20});
    addBox(map, {wall + 80, -1000, -100}, {wall + 200, -600, -40});
    return {{wall + 180, -600, -100}, {wall + 200, -590, -40}};
}

const std::string spoilsExit = R"("connections": [{"target": "out", "do": "disable"}])";

} // namespace

/// Floor that no straight, upright step or jump gets to.
class NookTest : public QObject {
    Q_OBJECT

private slots:
    void getsThere_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("way");
        for (const char* way :
             {"under the balcony", "a vent across a gap", "a drain above water", "a vent behind a ladder",
              "a vent beside a jump pad", "a vent below a teleporter's exit", "round a wall", "along a steep bank",
              "a tower below a teleporter's exit", "a well in the lava", "a door beside a belt"}) {
            QTest::newRow(way) << "default" << way;
        }
        for (const char* way :
             {"under the balcony", "a vent across a gap", "a drain above water", "a vent behind a ladder"}) {
            QTest::addRow("%s, with Quake's steering", way) << "quake" << way;
        }
    }
    void getsThere()
    {
        QFETCH(QString, preset);
        QFETCH(QString, way);
        Map map = balcony(preset);
        buildNook(map, way.toStdString());
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, survey.finishingWalk.value()));
    }

    void aFlightThatTheBotCannotSteerIsNoAllClear_data()
    {
        QTest::addColumn<bool>("spoils");
        QTest::addColumn<double>("wall");
        QTest::newRow("to a switch that spoils the exit") << true << 300.0;
        QTest::newRow("to one beyond its range") << true << 800.0;
        QTest::newRow("to a harmless ledge") << false << 300.0;
    }
    void aFlightThatTheBotCannotSteerIsNoAllClear()
    {
        QFETCH(bool, spoils);
        QFETCH(double, wall);
        Map map = balcony("default");
        addExit(map, {140, 0, 60});
        addBrushEntity(map, "trigger", "", spoils ? spoilsExit : "", addScreenedLedge(map, wall));
        const Survey survey = surveyMap(map);
        QCOMPARE(listed(survey), "");
        QCOMPARE(joined(survey.limits, " ").starts_with("A well-steered jump or fall"), spoils && wall < 500);
        QCOMPARE(survey.complete, !spoils);
        QCOMPARE(survey.limits.size(), spoils ? 1U : 0U);
        QVERIFY(!joined(survey.limits, " ").contains(R"(goal "out" is activated)"));
    }

    void aSwitchThatWasNeverReachedIsNoAllClear()
    {
        Map map = balcony("default");
        addExit(map, {100, 0, 0});
        const Bounds ledge = addScreenedLedge(map, 800);
        addPoint(map, "relay", "alarm", {0, 0, 0}, spoilsExit);
        addBrushEntity(map, "trigger", "wire", R"("target": "alarm")", ledge);
        const Survey survey = surveyMap(map);
        QVERIFY(!survey.complete);
        QVERIFY(
            survey.limits.front().starts_with(R"(The bot found no way to trigger "wire" at (990, -595, -70), so it )"
                                              R"(has not tried what that does to goal "out".)"));
        addBrushEntity(map, "forbidden", "", "", ledge);
        addBrushEntity(map, "trigger", "", R"("once": true, "connections": [{"target": "wire", "do": "disable"}])",
                       {{0, 0, -100}, {200, 100, 100}});
        verifyFound(map, "");
    }

    void suchAFlightMayBeginAnywhere_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way :
             {"at a high start", "on a lift", "at a teleporter that is switched on", "after another", "past a gate"}) {
            QTest::newRow(way) << way;
        }
    }
    void suchAFlightMayBeginAnywhere()
    {
        QFETCH(QString, way);
        const Bounds rim{{160, 0, -100}, {200, 200, -60}};
        Map map = balcony("default", way == "at a high start" ? Vec3{150, 1000, 50} : Vec3{40, 0, 0});
        addExit(map, {100, 0, 0});
        const Bounds ledge = addScreenedLedge(map, way == "past a gate" ? 300 : 800);
        addBrushEntity(map, "trigger", "", spoilsExit + (way == "past a gate" ? R"(, "needs": ["!key"])" : ""), ledge);
        addPoint(map, "destination", "air", {700, 0, 0});
        if (way == "on a lift") {
            addBrushEntity(map, "platform", "", R"("move": [0, 900, 0], "speed": 400)",
                           {{200, -20, -100}, {280, 0, 100}});
        } else if (way == "at a teleporter that is switched on") {
            addBrushEntity(map, "teleporter", "port", R"("target": "air", "enabled": false)", rim);
            addBrushEntity(map, "trigger", "", R"("connections": [{"target": "port", "do": "enable"}])",
                           {{0, 0, 80}, {20, 100, 100}});
        } else if (way == "after another") {
            addBrushEntity(map, "teleporter", "", R"("target": "air")", addScreenedLedge(map, 300));
        } else if (way == "past a gate") {
            addPoint(map, "item", "", {40, 0, 80}, R"("item": "key")");
            addPoint(map, "destination", "ledge", {420, -600, -70});
            addBrushEntity(map, "teleporter", "", R"("target": "ledge", "needs": ["key"])", rim);
        }
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.openFindings(Severity::Error) == 0, listed(survey).c_str());
        QVERIFY2(joined(survey.limits, " ").starts_with("A well-steered jump or fall"),
                 joined(survey.limits, " ").c_str());
    }

    void aFlierFollowsATightSlantedDuct()
    {
        for (const std::string_view preset : {"drone", "ship"}) {
            // The duct turns off at the top of a chimney, and both are 6 units wider than the body.
            Map map = mapFrom(R"("player": {"preset": )" + toJson(preset) + "}");
            addWallsAround(map, {{0, 0, 0}, {700, 800, 66}});
            addBox(map, {-16, -16, -16}, {716, 0, 82});
            addBox(map, {0, 400, 0}, {300, 800, 66});
            addBox(map, {366, 0, 0}, {700, 734, 66});
            addPoint(map, "spawn", "", {100, 100, 33});
            addExit(map, {660, 740, 33});
            for (const double yaw : {17, 30, 45, 120}) {
                const Survey survey = surveyMap(turned(map, yaw));
                QVERIFY2(survey.finishingWalk, listed(survey).c_str());
            }
        }
    }

    void aSwitchBesideABeltOrBelowAChuteIsNoAllClear()
    {
        Map belt = balcony("classic");
        addExit(belt, {100, 0, 0});
        addBox(belt, {200, -20, -100}, {800, 0, 100});
        addBrushEntity(belt, "push", "", R"("velocity": [400, 0, 0])", {{200, 0, -100}, {1000, 10, 20}});
        addBox(belt, {200, 0, 20}, {550, 1200, 100});
        addBox(belt, {700, 0, 20}, {1000, 1200, 100});
        addBrushEntity(belt, "trigger", "", spoilsExit, {{550, 0, 90}, {700, 100, 100}});
        QVERIFY(surveyMap(belt).verdict() != Verdict::Fine);

        Map chute = balcony("default");
        addExit(chute, {100, 0, 0});
        addBox(chute, {180, -300, -100}, {200, -20, 100});
        addBox(chute, {246, -300, -100}, {1000, 1200, 100});
        addBox(chute, {200, -300, -100}, {246, 1200, -23});
        addBox(chute, {200, -300, 23}, {246, 1200, 100});
        addBox(chute, {400, -1000, -100}, {500, -880, 100});
        addBrushEntity(chute, "trigger", "", spoilsExit, {{400, -880, -100}, {500, -870, 100}});
        QVERIFY(surveyMap(chute).verdict() != Verdict::Fine);
    }
};

REGISTER_SUITE(NookTest);

} // namespace brushwalk::test::nookSuite

#include "NookTest.moc"
