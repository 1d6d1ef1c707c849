#include "runtime/base/JsonWriter.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::causeSuite {
namespace {

Map lakeBeforeExit(const std::string& exit = {})
{
    Map map = lakeWith({{1600, 0, -100}, {2000, 0, 100}});
    addPoint(map, "item", "key", {30, 20, -70});
    addPoint(map, "goal", "out", {1950, 30, 0}, R"("exit": true)" + exit);
    return map;
}

void verifySays(const Map& map, const std::string& words)
{
    const Survey survey = surveyMap(map);
    QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
    QVERIFY2(listed(survey).contains(words), listed(survey).c_str());
}

} // namespace

/// A finding blames what a designer has to mend, and not a part that merely stands near.
class CauseTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheRaftThatWasLeft()
    {
        Map map = lakeBeforeExit(R"(, "needs": ["key"])");
        addBrushEntity(map, "platform", "raft", R"("move": [1000, 0, 0], "speed": 200, "runs": "ridden")",
                       {{400, -20, -100}, {600, 0, 100}});
        addBrushEntity(map, "checkpoint", "", "", {{1620, 0, -100}, {1660, 300, 100}});
        verifySays(map, R"(after leaving platform "raft" here, the key is out of reach)");
    }

    void namesTheLiftThatHasLeft()
    {
        Map map;
        addWallsAround(map, {{0, -20, -100}, {2000, 1400, 100}});
        addBox(map, {0, -20, -100}, {2000, 0, 100});
        addBox(map, {0, 0, -100}, {400, 600, 100});
        addBox(map, {600, 200, -100}, {620, 1400, 100});
        addPoint(map, "spawn", "", {100, 600, 0});
        addPoint(map, "item", "key", {30, 620, -70});
        addPoint(map, "goal", "out", {1950, 30, 0}, R"("exit": true, "needs": ["key"])");
        addBrushEntity(map, "door", "lift", R"("move": [0, -598, 0], "speed": 200)", {{400, 0, -100}, {600, 600, 100}});
        addBrushEntity(map, "trigger", "", R"("target": "lift")", {{400, 600, -100}, {600, 650, 100}});
        verifySays(map, R"(once door "lift" has left, the key is out of reach)");
    }

    void aPlatformThatWaitsForAKeyHasNotStopped()
    {
        Map map = lakeBeforeExit();
        addBrushEntity(map, "platform", "block", R"("move": [0, 20, 0], "needs": ["key"])",
                       {{300, 0, -100}, {400, 900, 100}});
        verifySays(map, R"(platform "block" needs the key, and no way was found to get past with that)");
    }

    void aButtonThatWasPressedIsNotInTheWay()
    {
        Map map = lakeBeforeExit();
        addBrushEntity(map, "button", "", R"("target": "bridge", "needs": ["key"])", {{280, 0, -100}, {320, 60, -70}});
        addBrushEntity(map, "door", "bridge", R"("move": [0, 250, 0], "speed": 900, "wait": 0.3)",
                       {{400, -270, -100}, {1600, -250, 100}});
        const std::string findings = listed(surveyMap(map));
        QVERIFY2(findings.starts_with("unreachable") && !findings.contains("button"), findings.c_str());
    }

    void countsTheCoinsThatAreShort()
    {
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 0, 0, "toll", R"("needs": ["coin", "coin", "coin"], "spends": true)");
        addPoint(map, "item", "coin", {-300, 20, 100});
        addPoint(map, "item", "coin", {-300, 20, -100});
        verifySays(map, R"(door "toll" needs coin × 3, and the level has only 2)");
    }

    void namesWhatRemovesAnItem()
    {
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, 0, 0, "vault", R"("needs": ["gem"], "spends": true, "wait": -1)");
        addPoint(map, "item", "gem", {-300, 20, 150});
        addBrushEntity(map, "trigger", "wire", R"("connections": [{"target": "gem", "do": "remove"}])",
                       {{-400, 0, -200}, {-200, 200, -100}});
        verifySays(map, R"(door "vault" needs the gem, and trigger "wire" removes item "gem")");
    }

    void namesTheTeleporterThatLeadsDown()
    {
        Map map = shell();
        addBox(map, {-400, -20, -200}, {400, 0, 200});
        addSlab(map, -400, 400, -400);
        addBrushEntity(map, "teleporter", "well", R"("target": "cellar")", {{0, 0, -200}, {100, 200, -100}});
        addPoint(map, "destination", "cellar", {0, -400, 0});
        addPoint(map, "item", "key", {300, 20, 100});
        addPoint(map, "goal", "", {300, -380, 0}, R"("needs": ["key"])");
        verifySays(map, R"(after teleporter "well" is taken, the key is out of reach)");
    }

    void namesBothDoorsThatShutThePlayerIn()
    {
        Map map = hall();
        addGoal(map, 0);
        addDoorway(map, -150, 0, "slam", R"("opens": "fired", "wait": 4)");
        addDoorway(map, 200, 0, "vault", R"("needs": ["key"])");
        addButton(map, "slam", {-300, 60, -200});
        addPoint(map, "item", "key", {-350, 20, 150});
        verifySays(map, R"(door "vault" needs it; besides, door "slam" has shut)");
    }

    void showsTheWayInThatIsNotAccepted()
    {
        Map map = shell();
        addSlab(map, -400, 0, 0);
        addSlab(map, 0, 400, -400);
        addPoint(map, "item", "key", {-350, 20, 150});
        addPoint(map, "goal", "", {350, -380, 0}, R"("needs": ["key"])");
        const Vec3 first = surveyMap(map).findings.at(0).position;
        addPoint(map, "accepted", "", first, R"("kind": "softlock")");
        const Finding finding = surveyMap(map).findings.at(0);
        QVERIFY(!finding.isAccepted() && isProved(map, finding));
        QVERIFY(glm::length(finding.position - first) > 200);
    }

    void nobodyNeedsAStoneToGiveWay()
    {
        Map map = lakeBeforeExit();
        for (const auto& [name, west, top] : {std::tuple("low", 500.0, 0.0), {"high", 800.0, 200.0}}) {
            addBrushEntity(map, "door", name, R"("move": [0, -460, 0], "speed": 600, "wait": 3)",
                           {{west, -30, -80}, {west + 100, top, 80}});
            addBrushEntity(map, "trigger", "", R"("delay": 0.5, "target": )" + toJson(std::string_view(name)),
                           {{west, top, -80}, {west + 100, top + 10, 80}});
        }
        verifySays(map, "with no way across what lies between");
    }
};

REGISTER_SUITE(CauseTest);

} // namespace brushwalk::test::causeSuite

#include "CauseTest.moc"
