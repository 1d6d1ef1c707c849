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

/// For a map of boxes.
Map turned(Map map, double yaw)
{
    MapChange change;
    for (const auto& [id, brush] : map.brushes()) {
        Brush copy = *brush;
        copy.shape = turnedBox(brush->shape.solid()->bounds(), yaw);
        change.put(std::move(copy));
    }
    for (const auto& [id, entity] : map.entities()) {
        if (Entity copy = *entity; copy.position) {
            copy.position = turnedBox(Bounds::around(*copy.position, 8), yaw).solid()->bounds().center();
            change.put(std::move(copy));
        }
    }
    map.apply(change);
    return map;
}

void verifyJudged(const Map& map, bool finishable)
{
    const Survey survey = surveyMap(map);
    QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
    QVERIFY2(survey.finishable == std::optional(finishable), listed(survey).c_str());
    QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
    QVERIFY(!finishable || finishes(map, survey.finishingWalk.value()));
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
