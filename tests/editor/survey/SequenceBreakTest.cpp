#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::sequenceBreakSuite {
namespace {

/// The key opens a teleporter to the island, where the exit is. Whoever gets there without it has spoilt the exit.
Map islandAt(const Bounds& top, double halfWidth = 100)
{
    Map map = lakeWith(top, halfWidth);
    addPoint(map, "item", "key", {30, 20, -70});
    addBrushEntity(map, "teleporter", "", R"("target": "island", "needs": ["key"])", {{0, 0, 70}, {40, 200, 100}});
    addPoint(map, "destination", "island", top.center() + worldUp);
    const Bounds middle = Bounds::around(top.center() + worldUp * 20.0, 20);
    addBrushEntity(map, "goal", "out", R"("exit": true, "needs": ["key"])", middle);
    addBrushEntity(map, "trigger", "", R"("needs": ["!key"], "connections": [{"target": "out", "do": "disable"}])",
                   middle);
    return map;
}

constexpr Bounds farBank{{1600, 0, -100}, {2000, 0, 100}};

void addStonesThatRiseInTurn(Map& map, const std::string& properties)
{
    for (const double west : {500, 900, 1300}) {
        const double top = west == 900 ? 0 : -300;
        addBrushEntity(map, "platform", "stones",
                       R"("speed": 600, "wait": 2.5, "move": )" + toJson(Vec3{0, -300 - 2 * top, 0}) + properties,
                       {{west, top - 20, -100}, {west + 200, top, 100}});
    }
}

std::string verdictOf(const Map& map)
{
    const Survey survey = surveyMap(map);
    return listed(survey) + (survey.complete ? "" : joined(survey.limits, " "));
}

} // namespace

/// Ways that are hard to find, to floor that the meant way leads to as well.
class SequenceBreakTest : public QObject {
    Q_OBJECT

private slots:
    void aWayRoundTheKeyIsNoAllClear_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"stones that rise in turn", "a corner under crushers", "a fall from a teleporter",
                                "a low window", "the side of a belt"}) {
            QTest::newRow(way) << way;
        }
    }
    void aWayRoundTheKeyIsNoAllClear()
    {
        QFETCH(QString, way);
        Map map;
        if (way.startsWith("stones")) {
            map = islandAt(farBank);
            addStonesThatRiseInTurn(map, "");
        } else if (way.endsWith("crushers")) {
            map = islandAt({{1000, 0, -100}, {2000, 0, 100}});
            addBox(map, {400, -450, -100}, {1000, 0, 100});
            addBox(map, {580, 0, -100}, {600, 1000, 20});
            addBox(map, {780, 0, -20}, {800, 1000, 100});
            addBrushEntity(map, "platform", "", R"("move": [0, -298, 0], "speed": 600, "wait": 2, "blocked": "crush")",
                           {{400, 300, -100}, {1000, 700, 100}});
        } else if (way.endsWith("teleporter")) {
            map = islandAt({{800, -400, 70}, {1200, -400, 300}}, 300);
            addBox(map, {400, -450, -300}, {420, 1000, 300});
            addBrushEntity(map, "teleporter", "", R"("target": "air", "exitSpeed": 300)",
                           {{300, 0, -60}, {380, 200, 60}});
            addEntity(map, R"("class": "destination", "name": "air", "position": [600, 200, 0], "yaw": -90)");
        } else if (way.endsWith("window")) {
            const Player player = map.player();
            const double sill = 1.4 * player.jumpHeight;
            map = islandAt({{516, sill, -100}, {2000, sill, 100}});
            addBox(map, {400, -450, -100}, {500, 0, 100});
            addBox(map, {320, 0, -40}, {400, 0.9 * player.jumpHeight, 40});
            addBox(map, {500, -450, -100}, {516, sill, 100});
            addBox(map, {500, sill + player.box().size().y * player.crouchFactor + 16, -100}, {516, 1000, 100});
        } else {
            map = islandAt({{900, 0, 80}, {1050, 0, 500}}, 500);
            addBox(map, {400, -450, -80}, {1400, 0, 80});
            addBox(map, {400, -450, -500}, {1500, 1000, -80});
            addBox(map, {400, -450, 80}, {900, 1000, 500});
            addBox(map, {1050, -450, 80}, {1500, 1000, 500});
            addBrushEntity(map, "push", "", R"("velocity": [200, 0, 0])", {{500, 0, -80}, {1400, 10, 80}});
        }
        const std::string verdict = verdictOf(map);
        QVERIFY2(verdict.contains("softlock at") || verdict.contains("may lead to a fault"), verdict.c_str());
    }

    void runsOverStonesThatLeaveNoTimeToStop_data()
    {
        QTest::addColumn<QString>("stones");
        for (const char* stones : {"crumbling", "sinking", "raised by a button", "sliding out of the wall"}) {
            QTest::newRow(stones) << stones;
        }
    }
    void runsOverStonesThatLeaveNoTimeToStop()
    {
        QFETCH(QString, stones);
        Map map = lakeWith({{1800, 0, -100}, {2000, 0, 100}});
        addPoint(map, "goal", "out", {1950, 30, 0}, R"("exit": true)");
        for (const double west : {620, 1020, 1420}) {
            const Bounds stone{{west, -30, -80}, {west + 160, 0, 80}};
            const std::string name = "stone" + toJson(west);
            if (stones == "crumbling") {
                addBrushEntity(map, "door", name, R"("move": [0, -260, 0], "speed": 600, "wait": 3)", stone);
                addBrushEntity(map, "trigger", "", R"("delay": 0.5, "target": )" + toJson(name),
                               {{west, 0, -80}, {west + 160, 10, 80}});
            } else if (stones == "sinking") {
                addBrushEntity(map, "platform", "", R"("move": [0, -260, 0], "speed": 120, "runs": "ridden")", stone);
            } else if (stones.endsWith("button")) {
                addBrushEntity(map, "door", "stones", R"("move": [0, 250, 0], "speed": 900, "wait": 5)",
                               stone.moved(-worldUp * 250.0));
            } else {
                addBrushEntity(map, "platform", "", R"("move": [0, 0, 200], "speed": 400, "wait": 3)", stone);
            }
        }
        if (stones.endsWith("button")) {
            addBrushEntity(map, "button", "", R"("target": "stones")", {{280, 90, -100}, {320, 130, -90}});
        }
        verifyVerdict(map, surveyMap(map), true);
    }

    void stonesThatAreTooQuickForTheBotAreNoAllClear()
    {
        Map map = islandAt({{1800, 0, -100}, {2000, 0, 100}});
        for (const double west : {620, 1020, 1420}) {
            addBrushEntity(map, "platform", "", R"("move": [0, 0, 200], "speed": 400, "wait": 1.2)",
                           {{west, -30, -80}, {west + 160, 0, 80}});
        }
        const std::string verdict = verdictOf(map);
        QVERIFY2(verdict.contains("may lead to a fault"), verdict.c_str());
    }

    void stonesThatOnlyTheKeyStartsAreNoWayRoundIt()
    {
        Map map = islandAt(farBank);
        addStonesThatRiseInTurn(map, R"(, "runs": "fired")");
        addBrushEntity(map, "button", "", R"("target": "stones", "needs": ["key"], "wait": -1)",
                       {{180, 90, -100}, {220, 130, -90}});
        QCOMPARE(verdictOf(map), "");
    }
};

REGISTER_SUITE(SequenceBreakTest);

} // namespace brushwalk::test::sequenceBreakSuite

#include "SequenceBreakTest.moc"
