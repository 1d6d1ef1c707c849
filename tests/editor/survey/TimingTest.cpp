#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::timingSuite {
namespace {

constexpr Bounds overhead{{-340, 340, -40}, {-260, 356, 40}};
constexpr Bounds farOverhead{{-340, 880, -40}, {-260, 896, 40}};

/// On the north wall.
void addWallButton(Map& map, double x, const std::string& properties)
{
    addBrushEntity(map, "button", "", properties, {{x, 100, -200}, {x + 32, 132, -192}});
}

/// A level whose gate is opened by a switch that is hard to get to, and answers only for a while.
Map levelWith(std::string_view what, double seconds)
{
    Map map = hall();
    addGoal(map, 0);
    const bool isShot = what.starts_with("target");
    const std::string className = isShot ? "func_button" : "button";
    const std::string opens = isShot ? R"("target": "gate", "health": "1")" : R"("target": "gate", "pressedBy": "use")";
    const Bounds box = isShot ? farOverhead : overhead;
    addDoorway(map, 250, 0, "gate", R"("wait": -1)");
    if (what.ends_with("needs a flag")) {
        addPoint(map, "flag", "power", {0, 0, 0});
        addWallButton(map, 150, pulse("power", "set", "clear", seconds));
        addBrushEntity(map, className, "", opens + R"(, "needs": ["power"])", box);
    } else if (what.ends_with("is enabled")) {
        addWallButton(map, 150, pulse("switch", "enable", "disable", seconds));
        addBrushEntity(map, className, "switch", opens + R"(, "enabled": false)", box);
    } else {
        addWallButton(map, 150, R"("target": "shutter")");
        addBrushEntity(map, className, "", opens, box);
        // A shaft round the switch, with the shutter across its foot.
        const double foot = box.min.y - 10;
        addBox(map, {-348, foot, -48}, {-340, 900, 48});
        addBox(map, {-260, foot, -48}, {-252, 900, 48});
        addBox(map, {-340, foot, -48}, {-260, 900, -40});
        addBox(map, {-340, foot, 40}, {-260, 900, 48});
        addBrushEntity(map, "door", "shutter", R"("move": [0, 0, 100], "speed": 2000, "wait": )" + toJson(seconds),
                       {{-348, foot - 4, -48}, {-252, foot, 48}});
    }
    return map;
}

/// Narrows the hall to a corridor, with a crusher 160 long in it.
void addCrusher(Map& map, double west, const std::string& timing)
{
    addBox(map, {-400, 260, -200}, {400, 900, 200});
    addBox(map, {-400, 0, -200}, {400, 260, -64});
    addBox(map, {-400, 0, 64}, {400, 260, 200});
    addBrushEntity(map, "platform", "", R"("move": [0, -236, 0], "blocked": "crush", )" + timing,
                   {{west, 240, -64}, {west + 160, 260, 64}});
}

void addBoxTo(Map& map, Id entity, const Bounds& box)
{
    MapChange change;
    change.put(Brush{map.newIdentity(), entity, BrushShape::box(box)});
    map.apply(change);
}

/// A corridor with a pit, and steps out of that on the near side. One trigger puts a bridge across it, and has two
/// plates: one on the ledge where play begins, and one at the far end of the floor below that.
Map bridgeWithTwoPlates(double seconds)
{
    Map map;
    addWallsAround(map, {{-1600, -300, -30}, {1400, 500, 30}});
    addBox(map, {200, -316, -30}, {1200, -300, 30});
    addBox(map, {-1600, -300, -30}, {200, 0, 30});
    addBox(map, {1200, -300, -30}, {1400, 0, 30});
    for (int step = 0; step < 19; ++step) {
        addBox(map, {200, -300, -30}, {200 + 32 * (step + 1), -16 * (step + 1) + 8, 30});
    }
    addBox(map, {-600, 284, -30}, {-400, 300, 30});
    addBox(map, {-616, 284, -30}, {-600, 500, 30});
    addPoint(map, "spawn", "", {-550, 300, 0});
    addPoint(map, "goal", "", {1340, 20, 0});
    addBrushEntity(map, "door", "bridge", R"("move": [0, 0, -220], "speed": 4000, "wait": )" + toJson(seconds),
                   {{200, -8, 120}, {1200, 0, 320}});
    const Id plates = addBrushEntity(map, "trigger", "", R"("target": "bridge")", {{-440, 300, -30}, {-420, 400, 30}});
    addBoxTo(map, plates, {{-1500, 0, -30}, {-1480, 100, 30}});
    return map;
}

void verifyJudged(const Map& map, bool finishable)
{
    verifyVerdict(map, surveyMap(map), finishable);
}

} // namespace

/// Ways that are open only at the right moment are found, wherever they lie on the grid and whatever their timers.
class TimingTest : public QObject {
    Q_OBJECT

private slots:
    void passesACrusher_data()
    {
        QTest::addColumn<double>("west");
        QTest::addColumn<double>("speed");
        QTest::addColumn<double>("wait");
        for (int west = -100; west < -50; west += 7) {
            QTest::addRow("slow, from %d", west) << double(west) << 100.0 << 2.0;
            QTest::addRow("quick, from %d", west) << double(west) << 400.0 << 0.3;
        }
    }
    void passesACrusher()
    {
        QFETCH(double, west);
        QFETCH(double, speed);
        QFETCH(double, wait);
        Map map = hall();
        addGoal(map, 0);
        addCrusher(map, west, R"("speed": )" + toJson(speed) + R"(, "wait": )" + toJson(wait));
        verifyJudged(map, true);
    }

    void passesACrusherInASlantedCorridor()
    {
        for (const double angle : {30.0, 45.0}) {
            Map map = hall();
            addGoal(map, 0);
            addCrusher(map, -80, R"("speed": 400, "wait": 1)");
            verifyJudged(turned(map, angle), true);
        }
    }

    void worksASwitchInTime_data()
    {
        QTest::addColumn<QString>("what");
        QTest::addColumn<double>("seconds");
        for (const char* what : {"button that needs a flag", "button that is enabled", "button behind a shutter",
                                 "target behind a shutter"}) {
            QTest::addRow("%s, for long enough", what) << what << 4.0;
            QTest::addRow("%s, too briefly", what) << what << 0.02;
        }
    }
    void worksASwitchInTime()
    {
        QFETCH(QString, what);
        QFETCH(double, seconds);
        verifyJudged(levelWith(what.toStdString(), seconds), seconds > 1);
    }

    void shootsTwoTargetsWhileTheirTimersGo()
    {
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 250, 0, "gate", R"("wait": -1, "range": 16, "needs": ["a", "b"])");
        for (const auto& [flag, x] : {std::pair("a", 0.0), {"b", 300.0}}) {
            addPoint(map, "flag", flag, {0, 0, 0});
            addPoint(map, "relay", std::string("sets ") + flag, {0, 0, 0}, pulse(flag, "set", "clear", 4));
            addBrushEntity(map, "func_button", "", R"("health": "1", "target": )" + toJson(std::string("sets ") + flag),
                           farOverhead.moved({x, 0, 0}));
        }
        verifyJudged(map, true);
    }

    void passesADoorThatAShotOpensForAWhile_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::newRow("quick") << R"("speed": "400", "wait": "1")";
        QTest::newRow("slow") << R"("speed": "50", "wait": "0.5")";
        QTest::newRow("brief") << R"("speed": "1000", "wait": "0.3")";
    }
    void passesADoorThatAShotOpensForAWhile()
    {
        QFETCH(QString, keys);
        Map map = hall();
        addGoal(map, 0);
        addPartition(map, 100, 0, 200);
        addBrushEntity(map, "func_door", "", R"("health": "1", "angle": "-1", )" + keys.toStdString(),
                       {{0, 0, -37}, {16, 200, 63}});
        verifyJudged(map, true);
    }

    void shootsThroughASlit_data()
    {
        QTest::addColumn<Bounds>("slit");
        QTest::newRow("low") << Bounds{{0, 40, -200}, {16, 60, 200}};
        QTest::newRow("high") << Bounds{{0, 180, -200}, {16, 200, 200}};
        QTest::newRow("upright") << Bounds{{0, 0, 90}, {16, 300, 98}};
        QTest::newRow("small window") << Bounds{{0, 100, 90}, {16, 130, 120}};
    }
    void shootsThroughASlit()
    {
        QFETCH(Bounds, slit);
        Map map = hall();
        addEntity(map, R"("class": "goal", "position": [-380, 20, 150])");
        addBox(map, {-350, 0, 100}, {-342, 900, 200});
        addBrushEntity(map, "door", "gate", R"("wait": -1, "move": [0, -900, 0], "speed": 4000)",
                       {{-400, 0, 92}, {-342, 900, 100}});
        addBox(map, {0, -1, -200}, {16, slit.min.y, 200});
        addBox(map, {0, slit.max.y, -200}, {16, 900, 200});
        addBox(map, {0, 0, -201}, {16, 900, slit.min.z});
        addBox(map, {0, 0, slit.max.z}, {16, 900, 201});
        const Vec3 middle{396, slit.center().y, 60};
        addBrushEntity(map, "func_button", "", R"("target": "gate", "health": "1")",
                       {middle - Vec3{4, 16, 16}, middle + Vec3{4, 16, 16}});
        verifyJudged(map, true);
    }

    void holdsADoor_data()
    {
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("blocked");
        QTest::addColumn<QString>("second");
        for (const int seconds : {3, 8, 20, 100}) {
            for (const char* blocked : {"wait", "reverse"}) {
                QTest::addRow("%s, %d s, for good", blocked, seconds) << double(seconds) << blocked << "-1";
                QTest::addRow("%s, %d s, for a while", blocked, seconds) << double(seconds) << blocked << "1";
            }
        }
    }
    void holdsADoor()
    {
        QFETCH(double, seconds);
        QFETCH(QString, blocked);
        QFETCH(QString, second);
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 0, 0, "first", R"("wait": 1, "speed": 600, "blocked": )" + toJson(blocked.toStdString()));
        addDoorway(map, 44, 0, "second", R"("wait": )" + second.toStdString());
        addWallButton(map, -100,
                      R"("target": "first", "wait": -1, "connections": [{"target": "second", "delay": )" +
                          toJson(seconds) + "}]");
        verifyJudged(map, true);
    }

    void holdsADoorUntilItsClosingDoesNoHarm_data()
    {
        QTest::addColumn<QString>("blocked");
        QTest::addColumn<bool>("finishable");
        QTest::newRow("it waits") << "wait" << true;
        QTest::newRow("it crushes") << "crush" << false;
    }
    void holdsADoorUntilItsClosingDoesNoHarm()
    {
        QFETCH(QString, blocked);
        QFETCH(bool, finishable);
        // The gate opens if the first door closes after the relay has been switched on.
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 0, 0, "first",
                   R"("wait": 1, "speed": 600, "connections": [{"on": "closed", "target": "relay"}], "blocked": )" +
                       toJson(blocked.toStdString()));
        addDoorway(map, 250, 0, "gate", R"("wait": -1)");
        addPoint(map, "relay", "relay", {0, 0, 0}, R"("target": "gate", "enabled": false)");
        addWallButton(
            map, -100,
            R"("target": "first", "wait": -1, "connections": [{"target": "relay", "do": "enable", "delay": 7}])");
        verifyJudged(map, finishable);
    }

    void climbsTheRailOfAFerry()
    {
        for (const double speed : {74.0, 200.0}) {
            Map map = shell("quake");
            addSlab(map, -400, -260, 0);
            addSlab(map, -260, 300, -300);
            addSlab(map, 300, 400, 72);
            addGoal(map, 72);
            addBrushEntity(map, "kill", "", "", {{-260, -300, -200}, {300, -200, 200}});
            const Id ferry =
                addBrushEntity(map, "platform", "", R"("move": [360, 0, 0], "wait": 1, "speed": )" + toJson(speed),
                               {{-260, -16, -100}, {-60, 0, 100}});
            addBoxTo(map, ferry, {{-90, 0, -100}, {-60, 32, 100}});
            verifyJudged(map, true);
        }
    }

    void aFerryWithAWallAcrossItIsNoWayOut()
    {
        // The goal is on the ledge, and past the ferry a teleporter leads back there.
        const auto surveyWith = [](double wallHeight) {
            Map map;
            addWallsAround(map, {{-400, -600, -200}, {400, 900, 200}});
            addBox(map, {-400, 200, -200}, {-320, 216, 200});
            addPoint(map, "spawn", "", {-360, 216, 0});
            addPoint(map, "goal", "end", {-380, 240, -150});
            addPoint(map, "destination", "ledge", {-360, 240, 0});
            addSlab(map, -400, -260, 0);
            addSlab(map, -260, 340, -16);
            addSlab(map, 340, 400, 0);
            addBrushEntity(map, "teleporter", "", R"("target": "ledge")", {{360, 0, -200}, {400, 80, 200}});
            const Id ferry = addBrushEntity(map, "platform", "", R"("move": [300, 0, 0], "wait": 1, "speed": 100)",
                                            {{-260, -16, -200}, {40, 0, 200}});
            addBoxTo(map, ferry, {{-114, 0, -200}, {-106, wallHeight, 200}});
            return surveyMap(map);
        };
        QCOMPARE(kindsOf(surveyWith(8)), std::string());
        QCOMPARE(kindsOf(surveyWith(900)), std::string("trap"));
    }

    void doesNotWalkBackInTimeAlongAFerry()
    {
        // It goes back only without its rider, so the key cannot be brought home.
        Map map;
        addWallsAround(map, {{0, -600, -200}, {1600, 400, 200}});
        addSlab(map, 0, 400, 0);
        addSlab(map, 400, 1200, -300);
        addSlab(map, 1200, 1600, 0);
        addBrushEntity(map, "kill", "", "", {{400, -300, -200}, {1200, -250, 200}});
        addBrushEntity(map, "platform", "", R"("move": [640, 0, 0], "runs": "ridden")",
                       {{400, -16, -200}, {560, 0, 200}});
        addPoint(map, "spawn", "", {64, 0, 0});
        addPoint(map, "item", "key", {1500, 40, 0});
        addBrushEntity(map, "checkpoint", "", "", {{1300, 0, -200}, {1400, 400, 200}});
        addPoint(map, "goal", "end", {30, 20, 150}, R"("exit": true, "needs": ["key"])");
        verifyJudged(map, false);
    }

    void ducksBackUnderADoorThatACheckpointShuts()
    {
        const auto surveyWith = [](double delay) {
            Map map;
            addWallsAround(map, {{0, -600, -200}, {1600, 400, 200}});
            addSlab(map, 0, 1600, 0);
            addPoint(map, "spawn", "", {64, 0, 0});
            addPoint(map, "goal", "end", {1560, 20, 0});
            addBrushEntity(map, "door", "gate", R"("move": [0, -400, 0], "opens": "fired", "wait": -1)",
                           {{800, 400, -200}, {816, 800, 200}});
            addBrushEntity(map, "checkpoint", "", R"("target": "gate", "delay": )" + toJson(delay),
                           {{1000, 0, -200}, {1100, 400, 200}});
            return surveyMap(map);
        };
        QVERIFY(surveyWith(0).hasRace);
        QCOMPARE(kindsOf(surveyWith(3)), std::string("softlock"));
    }

    void racesWhatALeavingFiresLater()
    {
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 250, 0, "gate", R"("wait": -1)");
        addBrushEntity(
            map, "trigger", "",
            R"("connections": [{"target": "gate", "do": "open"}, {"target": "gate", "do": "close", "on": "leave", "delay": 4}])",
            {{-240, 0, -200}, {-200, 900, 200}});
        verifyJudged(map, true);
    }

    void aLateArrivalDoesNotGetTheTimeOfAnEarlyOne_data()
    {
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("kinds");
        // From the far plate it is 3.5 s to the bridge, and 5.6 s to its end.
        QTest::newRow("the bridge goes while it is crossed") << 4.5 << "trap";
        QTest::newRow("it goes just before the end") << 5.0 << "trap";
        QTest::newRow("it lasts") << 6.0 << "";
    }
    void aLateArrivalDoesNotGetTheTimeOfAnEarlyOne()
    {
        QFETCH(double, seconds);
        QFETCH(const QString, kinds);
        const Survey survey = surveyMap(bridgeWithTwoPlates(seconds));
        QCOMPARE(survey.finishable, std::optional(true));
        QCOMPARE(kindsOf(survey), kinds.toStdString());
    }

    void aSluggishPlayerRunsThroughATimedDoor_data()
    {
        QTest::addColumn<double>("acceleration");
        QTest::addColumn<double>("wait");
        QTest::addColumn<bool>("finishable");
        // At full speed the player is past the door 1.3 s after leaving the trigger, and from rest after 2.3 s.
        QTest::newRow("without braking") << 0.5 << 2.4 << true;
        QTest::newRow("with a flying start") << 0.5 << 1.5 << true;
        QTest::newRow("not at all") << 0.5 << 1.0 << false;
    }
    void aSluggishPlayerRunsThroughATimedDoor()
    {
        QFETCH(double, acceleration);
        QFETCH(double, wait);
        QFETCH(bool, finishable);
        Map map = hall();
        setPlayer(map, R"("runFactor": 1, "acceleration": )" + toJson(acceleration));
        addGoal(map, 0);
        addDoorway(map, 200, 0, "gate", R"("speed": 4000, "blocked": "crush", "wait": )" + toJson(wait));
        addBrushEntity(map, "trigger", "", R"("target": "gate")", {{-104, 0, -200}, {-100, 900, 200}});
        verifyJudged(map, finishable);
    }
};

REGISTER_SUITE(TimingTest);

} // namespace brushwalk::test::timingSuite

#include "TimingTest.moc"
