#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::obstacleCourseSuite {

using namespace corridors;

/// Runs and rides on which the player has to stay put, or keep clear of something.
class ObstacleCourseTest : public QObject {
    Q_OBJECT

private slots:
    void staysOnAPlateUntilThatHasOpenedTheWay_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"by a winch", "by a late firing", "by a teleporter", "by a switch beside the plate"}) {
            QTest::newRow(way) << way;
        }
    }
    void staysOnAPlateUntilThatHasOpenedTheWay()
    {
        QFETCH(QString, way);
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": 3)", across(1300, 1316));
        addPoint(map, "flag", "in", {0, 0, 0});
        std::string plate = R"({"target": "in", "do": "set"}, {"target": "in", "do": "clear", "on": "leave"})";
        std::string outcome = R"("target": "gate")";
        if (way == "by a winch") {
            plate = R"({"target": "winch", "do": "open"}, {"target": "winch", "do": "close", "on": "leave"})";
            addBrushEntity(map, "door", "winch",
                           R"("opens": "fired", "wait": -1, "move": [0, 80, 0], "speed": 20, )"
                           R"("connections": [{"target": "gate", "do": "open", "on": "opened"}])",
                           {{900, 280, -40}, {980, 300, 40}});
        } else if (way == "by a switch beside the plate") {
            addSwitch(map, 300, R"("target": "check", "delay": 4, "wait": 5)");
        } else {
            plate += R"(, {"target": "check", "do": "fire", "delay": 4})";
        }
        if (way == "by a teleporter") {
            outcome = pulse("port", "enable", "disable", 4);
            addBrushEntity(map, "teleporter", "port", R"("target": "beyond", "enabled": false)", across(1100, 1200));
            addPoint(map, "destination", "beyond", {1400, 0, 0});
        }
        addPoint(map, "relay", "check", {0, 0, 0}, R"("needs": ["in"], )" + outcome);
        addBrushEntity(map, "trigger", "", R"("connections": [)" + plate + "]", across(600, 800));
        verifyFound(map, "");
    }

    void keepsClearOfWhatEndsTheTimer_data()
    {
        QTest::addColumn<double>("bottom");
        QTest::addColumn<double>("top");
        QTest::addColumn<double>("side");
        QTest::addColumn<bool>("getsBy");
        QTest::newRow("over it") << 0.0 << 10.0 << 120.0 << true;
        QTest::newRow("under it") << 130.0 << 400.0 << 120.0 << true;
        QTest::newRow("round it") << 0.0 << 400.0 << 30.0 << true;
        QTest::newRow("where it fills the corridor") << 0.0 << 400.0 << 120.0 << false;
    }
    void keepsClearOfWhatEndsTheTimer()
    {
        QFETCH(double, bottom);
        QFETCH(double, top);
        QFETCH(double, side);
        QFETCH(bool, getsBy);
        Map map = raceTrack(100);
        addExit(map, 1550);
        addPoint(map, "flag", "torch", {0, 0, 0});
        addSwitch(map, 300, pulse("torch", "set", "clear", 7));
        addBrushEntity(map, "trigger", "rain", R"("connections": [{"target": "torch", "do": "clear"}])",
                       {{700, bottom, -side}, {740, top, 120}});
        addBrushEntity(map, "door", "gate", R"("needs": ["torch"], "wait": -1)", across(1300, 1316));
        verifyFound(map, getsBy ? "" : "unreachable", getsBy);
    }

    void runsOffAPlateAndDucksUnderItsDoor()
    {
        Map map = raceTrack(100);
        addExit(map, 1550);
        addBox(map, {890, 240, -120}, {910, 400, 120});
        addBrushEntity(map, "door", "gate", R"("wait": -1, "speed": 120)", {{890, 0, -120}, {910, 240, 120}});
        addBrushEntity(map, "trigger", "",
                       R"("connections": [{"target": "gate", "do": "open"}, )"
                       R"({"target": "gate", "do": "close", "on": "leave"}])",
                       {{240, 0, -60}, {360, 10, 60}});
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, survey.finishingWalk.value()));
    }

    void steersAsAPadComesOnForAMoment()
    {
        Map map = raceTrack(100);
        addBox(map, {1200, 0, -120}, {1600, 200, 120});
        addPoint(map, "goal", "out", {1550, 230, 0}, R"("exit": true)");
        addSwitch(map, 300,
                  R"("wait": 6, "connections": [{"target": "pad", "do": "enable", "delay": 5}, )"
                  R"({"target": "pad", "do": "disable", "delay": 5.1}])");
        addBrushEntity(map, "push", "pad", R"("velocity": [0, 900, 0], "enabled": false)",
                       {{1080, 0, -60}, {1200, 20, 60}});
        verifyFound(map, "");
    }

    void hopsAndDucksOnAFerry()
    {
        Map map = raceTrack(100, 1400);
        setPlayer(map, R"("preset": "quake")");
        addExit(map, 1550);
        addBox(map, {0, -300, -120}, {200, 0, 120});
        addBox(map, {200, -300, -120}, {1400, -250, 120}, contents::empty | contents::lava);
        addBrushEntity(map, "platform", "", R"("move": [1100, 0, 0], "runs": "ridden", "speed": 120, "wait": 2)",
                       {{200, -20, -120}, {300, 0, 120}});
        addBox(map, {550, 36, -120}, {680, 400, 120});
        addBrushEntity(map, "kill", "", "", {{950, 8, -120}, {956, 14, 120}});
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, survey.finishingWalk.value()));
    }

    void slipsOffALiftIntoAVent()
    {
        Map map = hall("quake");
        addBox(map, {224, 0, -200}, {400, 168, 200});
        addBox(map, {224, 204, -200}, {400, 900, 200});
        addBox(map, {224, 168, -200}, {400, 204, -40});
        addBox(map, {224, 168, 40}, {400, 204, 200});
        addBrushEntity(map, "platform", "", R"("move": [0, 336, 0], "runs": "ridden", "speed": 200, "wait": 2)",
                       {{64, -9, -80}, {224, 1, 80}});
        addPoint(map, "goal", "out", {370, 168, 0}, R"("exit": true)");
        const Survey survey = surveyMap(map);
        QVERIFY2(survey.finishingWalk, listed(survey).c_str());
        QVERIFY(finishes(map, survey.finishingWalk.value()));
    }

    void aDroneWaitsForAPiston()
    {
        Map map = hall("drone");
        addBox(map, {-400, 400, -200}, {400, 900, 200});
        addGoal(map, 100);
        addBrushEntity(map, "platform", "", R"("move": [0, 300, 0], "wait": 0.3, "blocked": "crush", "speed": 500)",
                       {{-150, 0, -200}, {210, 400, 200}});
        verifyFound(map, "");
    }

    void waitsUntilACeilingTrapHasGoneBackUp()
    {
        Map map = raceTrack(300);
        addExit(map, 1550);
        for (const double west : {500, 1100}) {
            const std::string name = "trap" + toJson(west);
            addBrushEntity(map, "door", name, R"("move": [0, -300, 0], "speed": 200, "wait": 2, "blocked": "crush")",
                           {{west, 300, -120}, {west + 200, 1000, 120}});
            addBrushEntity(map, "trigger", "", R"("target": )" + toJson(name), across(west - 110, west - 90));
        }
        verifyFound(map, "");
    }
};

REGISTER_SUITE(ObstacleCourseTest);

} // namespace brushwalk::test::obstacleCourseSuite

#include "ObstacleCourseTest.moc"
