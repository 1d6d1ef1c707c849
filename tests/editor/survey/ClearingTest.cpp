#include "editor/survey/report/Differences.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::clearingSuite {
namespace {

constexpr double half = 4096;
/// Far from the spawn, the walls and the goal.
constexpr Vec3 spot{1213, 0, -877};

/// Four walls without a floor, and a spawn.
Map yard()
{
    Map map;
    addBox(map, {-half - 16, -400, -half}, {-half, 900, half});
    addBox(map, {half, -400, -half}, {half + 16, 900, half});
    addBox(map, {-half, -400, -half - 16}, {half, 900, -half});
    addBox(map, {-half, -400, half}, {half, 900, half + 16});
    addPoint(map, "spawn", "", {-2000, 0, -2000});
    return map;
}

/// A walled field, whose floor is of four slabs around a gap of this width.
Map field(double gap)
{
    Map map = yard();
    const Bounds hole = Bounds::around(spot, gap / 2);
    addBox(map, {-half, -400, -half}, {hole.min.x, 0, hole.max.z});
    addBox(map, {hole.min.x, -400, -half}, {half, 0, hole.min.z});
    addBox(map, {hole.max.x, -400, hole.min.z}, {half, 0, half});
    addBox(map, {-half, -400, hole.max.z}, {hole.max.x, 0, half});
    addPoint(map, "goal", "end", {-3000, 0, 3000});
    return map;
}

Map fieldWith(std::string_view thing)
{
    Map map = field(thing == "hole" || thing == "pit" ? 42 : 0);
    if (thing == "pit") {
        addBox(map, spot - Vec3{21, 400, 21}, spot + Vec3{21, -300, 21});
    } else if (thing == "forbidden spot") {
        addBrushEntity(map, "forbidden", "", "", {spot, spot + 2.0});
    } else if (thing == "forbidden spot overhead") {
        addBrushEntity(map, "forbidden", "", "", {spot + worldUp * 230.0, spot + Vec3{8, 238, 8}});
    } else if (thing == "lip") {
        addBox(map, spot, spot + Vec3{200, 300, 20});
        addBox(map, spot + Vec3{200, 0, -2}, spot + Vec3{400, 300, 22});
    } else if (thing == "trigger that sends the player away and shuts the goal") {
        addBrushEntity(map, "teleporter", "",
                       R"("target": "away", "connections": [{"target": "end", "do": "disable"}])", {spot, spot + 8.0});
        addPoint(map, "destination", "away", {-1990, 0, 1010});
    } else if (thing == "teleporter into a cell") {
        addBrushEntity(map, "teleporter", "", R"("target": "cell")", {spot, spot + 8.0});
        addPoint(map, "destination", "cell", {0, 0, 0});
        for (const double yaw : {0.0, 90.0, 180.0, 270.0}) {
            addBrush(map, turnedBox({{-80, 0, 60}, {80, 400, 80}}, yaw));
        }
    }
    return map;
}

} // namespace

/// Open floor is explored in large squares, and nothing that stands on it is missed.
class ClearingTest : public QObject {
    Q_OBJECT

private slots:
    void paintsAllOfAFieldFromFewPlaces()
    {
        const Map map = field(0);
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.verdict(), Verdict::Fine);
        QVERIFY(finishes(map, survey.finishingWalk.value()));
        QVERIFY(std::abs(survey.reachableArea / (4 * half * half) - 1) < 1e-3);
        QVERIFY(static_cast<double>(survey.places) < std::pow(2 * half / 40, 2) / 5);
        QVERIFY(wayTo(survey, spot).has_value());
    }

    void finds_data()
    {
        QTest::addColumn<QString>("kinds");
        QTest::newRow("hole") << "hole";
        QTest::newRow("pit") << "trap";
        QTest::newRow("forbidden spot") << "forbidden";
        QTest::newRow("forbidden spot overhead") << "forbidden";
        QTest::newRow("lip") << "snag";
        QTest::newRow("trigger that sends the player away and shuts the goal") << "softlock";
        QTest::newRow("teleporter into a cell") << "trap";
    }

    void finds()
    {
        QFETCH(const QString, kinds);
        const Map map = fieldWith(QTest::currentDataTag());
        const Survey survey = surveyMap(map);
        QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
        QVERIFY(survey.complete);
        QCOMPARE(kindsOf(survey), kinds.toStdString());
    }

    void runsStraightAcrossToATimedDoor_data()
    {
        QTest::addColumn<double>("seconds");
        QTest::addColumn<bool>("finishable");
        // The run takes 10.4 s.
        QTest::newRow("in time") << 11.5 << true;
        QTest::newRow("too late") << 9.0 << false;
    }

    void runsStraightAcrossToATimedDoor()
    {
        QFETCH(const double, seconds);
        QFETCH(const bool, finishable);
        Map map = yard();
        addBox(map, {-half, -400, -half}, {half, 0, half});
        addBox(map, {3000, 0, -half}, {3016, 900, 1500});
        addBox(map, {3000, 0, 1700}, {3016, 900, half});
        addBrushEntity(map, "door", "gate", R"("move": [0, 900, 0], "speed": 9000, "wait": )" + std::to_string(seconds),
                       {{3000, 0, 1500}, {3016, 900, 1700}});
        addBrushEntity(map, "trigger", "", R"("target": "gate")", {{-1040, 0, -1440}, {-1000, 100, -1400}});
        addPoint(map, "goal", "end", {3500, 0, 1600}, R"("exit": true)");
        QCOMPARE(surveyMap(map).finishable, std::optional(finishable));
    }

    void anUpdateNoticesWhatIsPutIntoAClearing()
    {
        Map map = field(0);
        Resurveyor resurveyor;
        const Survey before = resurveyor.survey(map);
        Map built = map;
        addBox(built, spot, spot + Vec3{200, 300, 20});
        addBox(built, spot + Vec3{200, 0, -2}, spot + Vec3{400, 300, 22});
        const Survey update = resurveyor.survey(built);
        const Survey cold = surveyMap(built);
        QVERIFY(!cold.findings.empty());
        QCOMPARE(differencesOf(update, cold, map.player()), std::string());
        QCOMPARE(update.reachableArea, cold.reachableArea);
        QCOMPARE(resurveyor.survey(map).reachableArea, before.reachableArea);
    }
};

REGISTER_SUITE(ClearingTest);

} // namespace brushwalk::test::clearingSuite

#include "ClearingTest.moc"
