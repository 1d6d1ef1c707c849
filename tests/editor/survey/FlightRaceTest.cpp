#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::flightRaceSuite {
namespace {

/// A button opens a door 3,500 units away for some seconds. The way there runs round four walls, or straight up.
Map course(std::string_view preset, bool climbs, double seconds)
{
    Map map;
    map.apply({.player = PlayerSettings(preset)});
    const Vec3 size = climbs ? Vec3{400, 4000, 800} : Vec3{4000, 300, 800};
    addWallsAround(map, {Vec3{0}, size});
    addBox(map, {0, -16, 0}, horizontal(size));
    addPoint(map, "spawn", "", {100, 150, 400});
    addBrushEntity(map, "button", "", R"("target": "gate")", {{0, 130, 380}, {8, 170, 420}});
    const std::string timed = R"("opens": "fired", "speed": 8000, "move": [0, 0, 800], "wait": )" + toJson(seconds);
    addBrushEntity(map, "door", "gate", timed,
                   climbs ? Bounds{{0, 3500, 0}, {400, 3516, 800}} : Bounds{{3500, 0, 0}, {3516, 300, 800}});
    for (int wall = 1; wall <= 4 && !climbs; ++wall) {
        const double north = wall % 2 == 0 ? 0 : 250;
        addBox(map, {700.0 * wall, 0, north}, {700.0 * wall + 32, 300, north + 550});
    }
    return map;
}

} // namespace

class FlightRaceTest : public QObject {
    Q_OBJECT

private slots:
    void judgesTheRace_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<bool>("climbs");
        QTest::addColumn<double>("hopeless");
        QTest::addColumn<double>("close");
        QTest::addColumn<double>("enough");
        // A ship flies at 808 units a second, and a drone at 480.
        QTest::newRow("a ship round walls") << "ship" << false << 3.0 << 5.5 << 7.5;
        QTest::newRow("a ship up a shaft") << "ship" << true << 2.5 << 4.0 << 5.0;
        QTest::newRow("a drone round walls") << "drone" << false << 5.0 << 7.0 << 8.5;
        QTest::newRow("a drone up a shaft") << "drone" << true << 5.0 << 6.5 << 7.5;
    }
    void judgesTheRace()
    {
        const QFETCH(QString, preset);
        const QFETCH(bool, climbs);
        const QFETCH(double, hopeless);
        const QFETCH(double, close);
        const QFETCH(double, enough);
        // Whoever gets through the door is shut in, away from the goal.
        const auto trap = [&](double seconds) {
            Map map = course(preset.toStdString(), climbs, seconds);
            addPoint(map, "goal", "", {300, 150, 700});
            return map;
        };
        verifyFound(trap(hopeless), "");
        const Survey doubtful = surveyMap(trap(close));
        QVERIFY(!doubtful.complete || kindsOf(doubtful) == "trap");
        for (const double spare : {0, 1, 2, 4}) {
            verifyFound(trap(enough + spare), "trap");
        }
    }

    void usesAButtonInAGreatHall()
    {
        for (const double height : {300, 390, 480, 570}) {
            Map map;
            map.apply({.player = PlayerSettings("drone")});
            addWallsAround(map, {Vec3{0}, {6000, 5000, 5000}});
            addBox(map, {0, -16, 0}, {6000, 0, 5000});
            addPoint(map, "spawn", "", {height, 150, 400});
            addPoint(map, "goal", "", {5900, 150, 400});
            addBrushEntity(map, "button", "", R"("target": "gate", "pressedBy": "use")",
                           {{0, height, 2 * height}, {8, height + 32, 2 * height + 32}});
            addBrushEntity(map, "door", "gate", R"("opens": "fired", "speed": 8000, "wait": 20)",
                           {{5500, 0, 0}, {5516, 5000, 5000}});
            verifyVerdict(map, surveyMap(map), true);
        }
    }

    void linesUpWithADoorwayAcrossAHall()
    {
        Map map;
        map.apply({.player = PlayerSettings("drone")});
        addWallsAround(map, {{0, 0, -1500}, {5000, 1500, 1500}});
        addBox(map, {0, -16, -1500}, {5000, 0, 1500});
        addBox(map, {4500, 0, -1500}, {4532, 1500, -70});
        addBox(map, {4500, 0, 70}, {4532, 1500, 1500});
        addBox(map, {4500, 200, -70}, {4532, 1500, 70});
        addPoint(map, "spawn", "", {100, 100, 0});
        addPoint(map, "goal", "", {300, 100, 0});
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": 9.65)", {{4504, 0, -70}, {4528, 200, 70}});
        addBrushEntity(map, "trigger", "", R"("target": "gate")", {{350, 1150, 1150}, {450, 1250, 1250}});
        verifyFound(map, "trap");
    }

    void runsAgainFromTheTriggerThatItArrivedIn()
    {
        Map map = hall("drone");
        addGoal(map, 20);
        addBox(map, {-200, 0, -200}, {-184, 900, 200});
        addBrushEntity(map, "teleporter", "", R"("target": "there")", {{-400, 0, 100}, {-300, 200, 200}});
        addPoint(map, "destination", "there", {-100, 100, 0});
        addBrushEntity(map, "trigger", "", R"("target": "gate")", {{-130, 0, -30}, {-70, 160, 30}});
        addDoorway(map, 250, 0, "gate", R"("opens": "fired", "wait": 2)");
        verifyFound(map, "");
    }

    void setsOffWhatLiesAtATeleportersExit_data()
    {
        QTest::addColumn<QString>("preset");
        for (const char* preset : {"default", "drone", "ship"}) {
            QTest::newRow(preset) << preset;
        }
    }
    void setsOffWhatLiesAtATeleportersExit()
    {
        const QFETCH(QString, preset);
        Map map = hall(preset.toStdString());
        const double height = map.player().flies() ? 100 : 0;
        addBox(map, {0, 0, -200}, {16, 900, 200});
        addBrushEntity(map, "teleporter", "", R"("target": "there")", {{-100, 0, -200}, {0, 200, -100}});
        addPoint(map, "destination", "there", {200, height, 0});
        addBrushEntity(map, "trigger", "", R"("once": true, "connections": [{"target": "back", "do": "disable"}])",
                       {{190, 0, -10}, {210, 200, 10}});
        addBrushEntity(map, "teleporter", "back", R"("target": "home")", {{300, 0, 100}, {400, 200, 200}});
        addPoint(map, "destination", "home", {-300, height, 0});
        addPoint(map, "goal", "", {-350, 40, 150});
        verifyFound(map, "trap");
    }
};

REGISTER_SUITE(FlightRaceTest);

} // namespace brushwalk::test::flightRaceSuite

#include "FlightRaceTest.moc"
