#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::timedLandingSuite {
namespace {

/// Lava from X = 400 to 1,400, between a ledge of this height and a bank with the exit. A wall bars any jump across.
Map chasm(double ledge)
{
    Map map;
    addWallsAround(map, {{0, -320, -100}, {1600, 1000, 100}});
    addBox(map, {0, -320, -100}, {1600, -300, 100});
    addBox(map, {0, -300, -100}, {400, ledge, 100});
    addBox(map, {400, -300, -100}, {1400, -200, 100}, contents::empty | contents::lava);
    addBox(map, {1400, -300, -100}, {1600, 0, 100});
    addBox(map, {1000, 250, -100}, {1200, 1000, 100});
    addPoint(map, "spawn", "", {100, ledge, 0});
    addPoint(map, "goal", "out", {1550, 30, 0}, R"("exit": true)");
    return map;
}

void addSwitch(Map& map, double floor, const std::string& properties)
{
    addBrushEntity(map, "button", "", properties, {{80, floor + 90, -100}, {120, floor + 130, -90}});
}

void addBridge(Map& map, double floor, double west, double seconds)
{
    addBrushEntity(map, "door", "bridge", R"("move": [0, 0, -200], "wait": )" + toJson(seconds),
                   {{west, -20, 100}, {1400, 0, 300}});
    addSwitch(map, floor, R"("target": "bridge")");
}

void addPad(Map& map)
{
    addPoint(map, "destination", "top", {600, 400, 0});
    addBrushEntity(map, "push", "", R"("target": "top")", {{260, 0, -60}, {380, 20, 60}});
}

} // namespace

/// Falls, throws and teleporters that lead somewhere only at the right time.
class TimedLandingTest : public QObject {
    Q_OBJECT

private slots:
    void getsToWhatIsThereForAWhile_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"a drop onto a bridge", "a teleporter onto a bridge", "a pad onto a bridge",
                                "a drop onto a deadly floor", "a drop onto a ferry", "a pad onto a ferry"}) {
            QTest::newRow(way) << way;
        }
    }
    void getsToWhatIsThereForAWhile()
    {
        QFETCH(QString, way);
        const double ledge = way.startsWith("a drop") ? 600 : 0;
        Map map = chasm(ledge);
        if (way.startsWith("a teleporter")) {
            addBrushEntity(map, "teleporter", "", R"("target": "above")", {{260, 0, -60}, {380, 240, 60}});
            addPoint(map, "destination", "above", {1100, 30, 0});
        } else if (way.startsWith("a pad")) {
            addPad(map);
        }
        if (way.endsWith("bridge")) {
            addBridge(map, ledge, ledge > 0 ? 400 : (way.startsWith("a pad") ? 800 : 1050), 8);
        } else if (way.endsWith("ferry")) {
            addBrushEntity(map, "platform", "", R"("move": [-400, 0, 0], "speed": 150)",
                           {{1200, -20, -100}, {1400, 0, 100}});
        } else {
            addBox(map, {400, -200, -100}, {1400, 0, 100});
            addBrushEntity(map, "kill", "grid", "", {{400, 0, -100}, {1400, 20, 100}});
            addSwitch(map, ledge, R"("wait": 8, )" + pulse("grid", "disable", "enable", 8));
        }
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, survey.finishingWalk.value()));
    }

    void aBridgeThatIsGoneByThenIsNoWay()
    {
        Map map = chasm(600);
        addBridge(map, 600, 400, 0.1);
        QVERIFY(!surveyMap(map).finishingWalk);
    }

    void isThrownThroughAHatch()
    {
        Map map = hall();
        addBox(map, {200, 0, -200}, {400, 600, 200});
        addGoal(map, 600);
        addBrushEntity(map, "push", "", R"("velocity": [0, 1200, 0])", {{40, 0, -70}, {180, 20, 70}});
        addBrushEntity(map, "door", "hatch", R"("move": [0, 0, 400], "speed": 400, "wait": 5)",
                       {{-400, 580, -200}, {200, 600, 200}});
        addButton(map, "hatch", {-300, 90, -200});
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, survey.finishingWalk.value()));
    }
};

REGISTER_SUITE(TimedLandingTest);

} // namespace brushwalk::test::timedLandingSuite

#include "TimedLandingTest.moc"
