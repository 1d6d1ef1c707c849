#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::fineControlSuite {
namespace {

using namespace corridors;

constexpr std::string_view spoilsExit = R"("connections": [{"target": "out", "do": "disable"}])";

} // namespace

/// What a player does by choosing the very moment or spot.
class FineControlTest : public QObject {
    Q_OBJECT

private slots:
    void pressesASwitchAsTheTrafficOnTheWayAllows_data()
    {
        QTest::addColumn<QString>("traffic");
        QTest::addColumn<double>("yaw");
        QTest::addColumn<bool>("leadsToExit");
        for (const bool leadsToExit : {false, true}) {
            const char* const beyond = leadsToExit ? "the exit" : "a closet";
            QTest::addRow("a crusher before %s", beyond) << "crusher" << 0.0 << leadsToExit;
            QTest::addRow("a crusher before %s, turned", beyond) << "crusher" << 20.0 << leadsToExit;
            QTest::addRow("a lift before %s", beyond) << "lift" << 0.0 << leadsToExit;
        }
    }
    void pressesASwitchAsTheTrafficOnTheWayAllows()
    {
        QFETCH(QString, traffic);
        QFETCH(double, yaw);
        QFETCH(bool, leadsToExit);
        const bool rises = traffic == "lift";
        Map map = raceTrack(200);
        addSwitch(map, 300, R"("target": "timed")");
        if (rises) {
            addBox(map, {800, 0, -120}, {1600, 200, 120});
            addBrushEntity(map, "platform", "", R"("move": [0, 198, 0], "runs": "always", "speed": 100, "wait": 3)",
                           {{600, -280, -120}, {800, 2, 120}});
        } else {
            addBrushEntity(map, "platform", "", R"("move": [0, -298, 0], "speed": 300, "wait": 2, "blocked": "crush")",
                           {{600, 300, -120}, {800, 700, 120}});
        }
        addBrushEntity(map, "door", "timed", rises ? R"("wait": 4.5)" : R"("wait": 2)",
                       {{1100, rises ? 200 : 0, -120}, {1116, 400, 120}});
        addPoint(map, "goal", "out", leadsToExit ? Vec3{1500, rises ? 230 : 30, 0} : Vec3{40, 30, 0},
                 R"("exit": true)");
        verifyFound(turned(map, yaw), leadsToExit ? "" : "trap");
    }

    void findsTheSpotFromWhichASwitchShows_data()
    {
        QTest::addColumn<double>("sill");
        QTest::addColumn<double>("lintel");
        QTest::addColumn<double>("height");
        QTest::addColumn<double>("wall");
        QTest::newRow("in a low niche") << 0.0 << 60.0 << 10.0 << 1000.0;
        for (const double wall : {1000, 1010, 1020, 1030}) {
            QTest::addRow("behind a hatch at %g", wall) << 100.0 << 150.0 << 100.0 << wall;
        }
    }
    void findsTheSpotFromWhichASwitchShows()
    {
        QFETCH(double, sill);
        QFETCH(double, lintel);
        QFETCH(double, height);
        QFETCH(double, wall);
        Map map = raceTrack(300);
        addExit(map, 40);
        addBox(map, {wall, -20, -120}, {wall + 20, sill, 120});
        addBox(map, {wall, lintel, -120}, {wall + 20, 400, 120});
        addBrushEntity(map, "button", "", R"("pressedBy": "use", )" + std::string(spoilsExit),
                       {{wall + 90, height, -20}, {wall + 100, height + 40, 20}});
        verifyFound(map, "softlock");
    }

    void pressesAButtonThatSomethingStandsBefore_data()
    {
        QTest::addColumn<QString>("what");
        for (const char* what : {"an actor", "a cover", "a slit"}) {
            QTest::newRow(what) << what;
        }
    }
    void pressesAButtonThatSomethingStandsBefore()
    {
        QFETCH(QString, what);
        Map map = raceTrack(300);
        addExit(map, 40);
        addBrushEntity(map, "button", "", R"("pressedBy": "use", )" + std::string(spoilsExit),
                       {{1590, 100, -15}, {1600, 130, 15}});
        if (what == "an actor") {
            addPoint(map, "actor", "", {1540, 0, 0}, R"("mins": [-20, 0, -120], "maxs": [20, 400, 120])");
        } else if (what == "a cover") {
            addBrushEntity(map, "door", "", R"("opens": "use", "wait": 3, "move": [0, 90, 0])",
                           {{1584, 80, -40}, {1588, 150, 40}});
        } else {
            addBox(map, {1480, 0, -120}, {1580, 110, 120});
            addBox(map, {1480, 120, -120}, {1580, 400, 120});
        }
        verifyFound(map, "softlock");
    }

    void wastesACoinOnAButtonThatDoesNothingElse()
    {
        Map map = raceTrack(300);
        addExit(map, 40, R"(, "needs": ["coin"])");
        addPoint(map, "item", "coin", {500, 30, 0});
        addBrushEntity(map, "button", "slot", R"("pressedBy": "use", "needs": ["coin"], "spends": true)",
                       {{1590, 100, -15}, {1600, 130, 15}});
        const std::string found = listed(surveyMap(map));
        QVERIFY2(found.contains(R"(after button "slot" is paid for, the coin is used up)"), found.c_str());
    }

    void keepsADoorOpenUntilAnAlarmThatItsClosingCallsOff()
    {
        for (const std::string opens : {"near", "use"}) {
            Map map = raceTrack(300);
            addExit(map, 40);
            addPoint(map, "relay", "alarm", {0, 0, 0}, std::string(spoilsExit));
            addBrushEntity(map, "door", "",
                           R"("wait": 1, "opens": )" + toJson(opens) +
                               R"(, "connections": [{"target": "alarm", "do": "fire", "delay": 10, "once": true}, )" +
                               R"({"target": "alarm", "do": "disable", "on": "closed"}])",
                           across(1000, 1016));
            const std::string found = listed(surveyMap(map));
            QVERIFY2(found.contains(R"(goal "out" has been disabled by relay "alarm")"), found.c_str());
        }
    }

    void bringsAKeyOutThroughTheOpenDoorThatItLocks()
    {
        for (const bool disables : {false, true}) {
            Map map = raceTrack(300);
            addExit(map, 40, R"(, "needs": ["key"])");
            addBrushEntity(map, "door", "vault", disables ? R"("wait": 4)" : R"("wait": 4, "needs": ["!key"])",
                           across(700, 716));
            addPoint(map, "item", "key", {1100, 30, 0},
                     disables ? R"("connections": [{"target": "vault", "do": "disable"}])" : "");
            const Survey survey = surveyMap(map);
            verifyVerdict(map, survey, true);
            QVERIFY(survey.openFindings(Severity::Error) > 0);
        }
    }

    void pressesAButtonAgainWhileItsTimerRuns_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("button");
        QTest::addColumn<double>("seconds");
        QTest::newRow("one that the body holds in") << "quake" << R"("pressedBy": "touch", "wait": 1)" << 3.0;
        QTest::newRow("one on its way back") << "default" << R"("pressedBy": "use", "wait": 0.3)" << 1.0;
    }
    void pressesAButtonAgainWhileItsTimerRuns()
    {
        QFETCH(QString, preset);
        QFETCH(QString, button);
        QFETCH(double, seconds);
        Map map = raceTrack(150);
        setPlayer(map, R"("preset": )" + toJson(preset.toStdString()));
        addExit(map, 1550);
        addPoint(map, "flag", "hot", {0, 0, 0});
        addPoint(map, "relay", "twice", {0, 0, 0}, R"("needs": ["hot"], )" + std::string(spoilsExit));
        addBrushEntity(map, "button", "",
                       button.toStdString() + R"(, "connections": [{"target": "twice", "do": "fire"}, )" +
                           R"({"target": "hot", "do": "set", "delay": 0.2}, )" +
                           R"({"target": "hot", "do": "clear", "delay": )" + readable(seconds) + "}]",
                       {{340, 40, 105}, {380, 80, 120}});
        verifyFound(map, "softlock");
    }

    void jumpsLateOverATriggerWhereTheFallIsSteep()
    {
        Map map = raceTrack(1500, 600);
        setPlayer(map, R"("preset": "classic")");
        addBrushEntity(map, "trigger", "", R"("target": "gate")", {{830, 0, -120}, {970, 30, 120}});
        addBrushEntity(map, "door", "gate", R"("wait": -1)", {{200, -300, -120}, {216, 400, 120}});
        addPoint(map, "goal", "out", {50, -270, 0}, R"("exit": true)");
        verifyFound(map, "softlock");
    }

    void outlivesAFireAtTheCheckpointThatGoesOut()
    {
        for (const bool goesOut : {true, false}) {
            Map map = raceTrack(100);
            addExit(map, 1550);
            addBrushEntity(map, "checkpoint", "", "", across(400, 600));
            addBrushEntity(map, "kill", "fire", R"("enabled": false)", across(400, 600));
            addBrushEntity(
                map, "trigger", "",
                std::string(R"("once": true, "connections": [{"target": "fire", "do": "enable", "delay": 1})") +
                    (goesOut ? R"(, {"target": "fire", "do": "disable", "delay": 5}])" : "]"),
                across(800, 1000));
            const Survey survey = surveyMap(map);
            verifyVerdict(map, survey, true);
            QVERIFY2(survey.findings.empty() == goesOut, listed(survey).c_str());
        }
    }

    void jumpsOverTheCheckpointThatWouldSaveIt()
    {
        // A death in the fire leads back to the checkpoint or, without that, behind a gate that has shut for good.
        for (const double height : {4, 400}) {
            Map map = raceTrack(100);
            addExit(map, 1550);
            addBrushEntity(map, "door", "gate", R"("opens": "fired", "wait": -1, "speed": 3000)", across(300, 316));
            addBrushEntity(map, "trigger", "", R"("once": true, "target": "gate")", across(160, 200));
            addBrushEntity(map, "checkpoint", "", "", {{600, 0, -120}, {620, height, 120}});
            addBrushEntity(map, "trigger", "", R"("connections": [{"target": "gate", "do": "close"}])",
                           across(900, 940));
            addBrushEntity(map, "kill", "", "", {{1300, 0, 80}, {1340, 400, 120}});
            verifyFound(map, height < 100 ? "softlock" : "");
        }
    }
};

REGISTER_SUITE(FineControlTest);

} // namespace brushwalk::test::fineControlSuite

#include "FineControlTest.moc"
