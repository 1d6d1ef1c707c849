#include "editor/analysis/Checks.h"
#include "editor/formats/Formats.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace brushwalk::test::verdictSuite {
namespace {

Id addSpawn(Map& map, const Vec3& position)
{
    return addEntity(map, R"("class": "spawn", "name": "debug", "position": [)" + readable(position.x) + ", " +
                              readable(position.y) + ", " + readable(position.z) + "]");
}

Map hallInTwo()
{
    Map map = hall();
    addBox(map, {0, 0, -200}, {16, 900, 200});
    return map;
}

/// Each finding's kind and spawn.
std::multiset<std::pair<FindingKind, Id>> blamed(const Survey& survey)
{
    std::multiset<std::pair<FindingKind, Id>> all;
    for (const Finding& finding : survey.findings) {
        all.emplace(finding.kind, finding.spawn);
    }
    return all;
}

using Blamed = decltype(blamed({}));

/// A long yard whose north end is a cliff. Returns the id of its east wall.
Id buildYard(Map& map)
{
    addBox(map, {-216, -16, -1400}, {216, 0, 216});
    addBox(map, {-216, 0, -1400}, {-200, 300, 216});
    addBox(map, {-200, 0, 200}, {200, 300, 216});
    addEntity(map, R"("class": "spawn", "position": [0, 0, 0])");
    return addBox(map, {200, 0, -1400}, {216, 300, 216});
}

} // namespace

/// A survey says "fine" only of what it has proved.
class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void goalsAreJudgedFromTheStartAlone()
    {
        Map map = hallInTwo();
        const Id start = map.spawns().front()->id;
        addGoal(map, 0);
        const Id debug = addSpawn(map, {200, 0, 0});
        const Survey survey = surveyMap(map);
        QVERIFY2(blamed(survey) == (Blamed{{FindingKind::Unreachable, start}}), listed(survey).c_str());
        QVERIFY(survey.findings.front().message.contains(R"(one from spawn "debug")"));
        QVERIFY(survey.goals.empty());

        const Survey fromDebug = surveyMap(map, {.start = debug});
        QVERIFY2(blamed(fromDebug) == (Blamed{{FindingKind::BadSpawn, start}}), listed(fromDebug).c_str());
        QCOMPARE(fromDebug.goals.at(0).walk.spawn, std::string("debug"));
    }

    void aGoalsWalkBeginsAtTheStartThoughAnotherSpawnIsNearer()
    {
        Map map = hall();
        addGoal(map, 0);
        addSpawn(map, {340, 0, 0});
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.verdict(), Verdict::Fine);
        QCOMPARE(survey.goals.at(0).walk.startIn(map).value().position, Vec3(-300, 0, 0));
    }

    void aSwitchThatOnlyAnotherSpawnReachesOpensNothingForTheStart()
    {
        Map map = hall();
        addGate(map, "-1");
        addGoal(map, 0);
        // A balcony, from which one drops to the start's side.
        addBox(map, {-400, 400, -200}, {-100, 416, 0});
        addButton(map, "gate", {-200, 516, -200});
        addSpawn(map, {-300, 416, -100});
        const Survey survey = surveyMap(map);
        QVERIFY2(blamed(survey) == (Blamed{{FindingKind::Unreachable, map.spawns().front()->id}}),
                 listed(survey).c_str());
        QVERIFY(survey.findings.front().message.contains(R"(one from spawn "debug")"));
    }

    void theMonasteryFailsWithItsEntranceWalledUp()
    {
        Map map = openMap(projectFile("maps/monastery.bwmap").toStdString()).value().map;
        Brush wall = *map.brush(75);
        Bounds box = wall.shape.solid()->bounds();
        box.max.y = box.min.y + 900;
        wall.shape = BrushShape::box(box);
        MapChange change;
        change.put(wall);
        map.apply(change);
        QVERIFY(blamed(surveyMap(map)).contains({FindingKind::Unreachable, map.spawns().front()->id}));
    }

    void aSpawnMustLeadToTheStartOrAGoal()
    {
        Map walledIn = hallInTwo();
        // Dying only brings the player back to the same spawn.
        addBox(walledIn, {300, 0, -200}, {400, 8, 200}, contents::empty | contents::lava);
        const Id debug = addSpawn(walledIn, {100, 0, 0});
        const Survey survey = surveyMap(walledIn);
        QVERIFY2(blamed(survey) == (Blamed{{FindingKind::BadSpawn, debug}}), listed(survey).c_str());

        Map onALedge = hall();
        addBox(onALedge, {200, 0, -200}, {400, 300, 200});
        addSpawn(onALedge, {300, 300, 0});
        QCOMPARE(listed(surveyMap(onALedge)), std::string());
    }

    void aSpawnInAPitDoesNotHideTheTrap()
    {
        Map map = shell();
        addSlab(map, -400, 100, 0);
        addSlab(map, 100, 400, -100);
        const Id debug = addSpawn(map, {300, -100, 0});
        QVERIFY(blamed(surveyMap(map)) ==
                (Blamed{{FindingKind::Trap, map.spawns().front()->id}, {FindingKind::BadSpawn, debug}}));
    }

    void aFindingNamesTheSpawnOfItsWalk()
    {
        Map map = hallInTwo();
        addEntity(map, R"("class": "forbidden")", Bounds{{300, 0, 0}, {308, 8, 8}});
        const Id debug = addSpawn(map, {100, 0, 0});
        const Survey survey = surveyMap(map);
        QVERIFY(blamed(survey).contains({FindingKind::Forbidden, debug}));
        QCOMPARE(survey.findings.front().walk.value().spawn, std::string("debug"));
    }

    void aSpawnOutsideDoesNotMakeALeakOpenSpace()
    {
        Map map = shell("drone");
        addSpawn(map, {0, 3000, 0});
        QVERIFY(blamed(surveyMap(map)).contains({FindingKind::Hole, map.spawns().front()->id}));
    }

    void anAcceptedBadStartProvesNothing()
    {
        Map map = shell();
        addGoal(map, 0);
        map.apply(acceptFinding(surveyMap(map).findings.at(0), map.newIdentity()));
        QCOMPARE(surveyMap(map).verdict(), Verdict::Unproved);
    }

    void anAcceptanceCoversOnlyWhatLiesWithinIt()
    {
        Map map;
        const Id eastWall = buildYard(map);
        map.apply(acceptFinding(surveyMap(map).findings.at(0), map.newIdentity()));
        QCOMPARE(surveyMap(map).verdict(), Verdict::Fine);

        // Exploring then meets the same rim at other points.
        Map nudged = map;
        Entity spawn = *map.spawns().front();
        spawn.position = Vec3{17, 0, -29};
        MapChange nudge;
        nudge.put(spawn);
        nudged.apply(nudge);
        QCOMPARE(surveyMap(nudged).verdict(), Verdict::Fine);

        MapChange removal;
        removal.remove(map, eastWall);
        map.apply(removal);
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.openFindings(), 1U);
        QVERIFY(survey.findings.front().message.contains("can fall"));
        QVERIFY(survey.findings.front().position.z > -300 && isProved(map, survey.findings.front()));
    }

    void acceptingOneWayIntoAForbiddenVolumeLeavesTheOthers()
    {
        Map map = hall();
        addEntity(map, R"("class": "forbidden")", Bounds{{-100, 0, 150}, {400, 8, 200}});
        const Finding first = surveyMap(map).findings.at(0);
        Map partly = map;
        partly.apply(acceptFinding({first.kind, first.position}, partly.newIdentity()));
        QCOMPARE(surveyMap(partly).verdict(), Verdict::Faulty);
        map.apply(acceptFinding(first, map.newIdentity()));
        QCOMPARE(surveyMap(map).verdict(), Verdict::Fine);
    }

    void aGoalOrAForbiddenVolumeWithNoPlaceProvesNothing()
    {
        const Bounds flat{{300, 0, 0}, {300, 50, 50}};
        for (const auto& [className, box] : {std::pair<std::string, std::optional<Bounds>>("goal", flat),
                                             {"goal", std::nullopt},
                                             {"forbidden", flat},
                                             {"forbidden", std::nullopt}}) {
            Map map = hall();
            addEntity(map, "\"class\": " + inQuotes(className), box);
            const Survey survey = surveyMap(map);
            QVERIFY(survey.verdict() != Verdict::Fine && !survey.complete && survey.goals.empty());
            QCOMPARE(std::ranges::count(checkMap(map, CollisionWorld(map)), CheckKind::LooseWiring, &MapProblem::kind),
                     1);
        }
    }

    void namesAMisspeltClass_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("meant");
        for (const auto& [typed, meant] : {std::pair("gaol", "goal"),
                                           {"ogal", "goal"},
                                           {"gol", "goal"},
                                           {"gial", "goal"},
                                           {"Goal ", "goal"},
                                           {"goals", "goal"},
                                           {"spwan", "spawn"},
                                           {"forbiden", "forbidden"},
                                           {"kil", "kill"},
                                           {"trigger_changelvel", "trigger_changelevel"},
                                           {"func_dooor", "func_door"},
                                           {"info_player_strat", "info_player_start"},
                                           {"GOAL", ""},
                                           {"floor", ""},
                                           {"coal", ""},
                                           {"info_player_start2", ""},
                                           {"func_plat2", ""},
                                           {"target_delay", ""},
                                           {"monster_army", ""}}) {
            QTest::newRow(typed) << typed << meant;
        }
    }
    void namesAMisspeltClass()
    {
        QFETCH(QString, typed);
        QFETCH(QString, meant);
        QCOMPARE(QString::fromUtf8(classMistakenFor(typed.toStdString())), meant);
    }

    void aMisspeltListOfEntitiesPassesNoGate()
    {
        Map map = hall();
        map.unknownKeys.setJson("notes", "[]");
        QCOMPARE(surveyMap(map).verdict(), Verdict::Fine);
        map.unknownKeys.setJson("entites", R"([{"class": "goal", "position": [350, 600, 0]}])");
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.verdict(), Verdict::Unproved);
        QVERIFY(survey.limits.front().contains(R"(did you mean "entities"?)"));
    }

    void aValueThatPlayDoesWithoutPassesNoGate()
    {
        Map door = hall();
        addBrushEntity(door, "door", "", R"("speed": -5)", {{0, 0, 0}, {16, 100, 100}});
        Map player = hall();
        setPlayer(player, R"("crouchFactor": 7)");
        for (const auto& [map, key] : {std::pair(door, "speed"), {player, "crouchFactor"}}) {
            const Survey survey = surveyMap(map);
            QCOMPARE(survey.verdict(), Verdict::Unproved);
            QVERIFY(survey.limits.front().contains(key));
        }
    }

    void aMisspeltClassPassesNoGateUnlessItIsDefined()
    {
        Map map = hall();
        addEntity(map, R"("class": "gaol", "position": [350, 600, 0])");
        const Survey survey = surveyMap(map);
        QCOMPARE(survey.verdict(), Verdict::Unproved);
        QVERIFY(survey.limits.front().contains(R"(did you mean "goal"?)"));
        const std::vector<MapProblem> problems = checkMap(map, CollisionWorld(map));
        QCOMPARE(problems.at(0).kind, CheckKind::MisspeltClass);
        Map fixed = map;
        fixed.apply(problems.at(0).fix.value().change);
        QCOMPARE(surveyMap(fixed).findings.at(0).kind, FindingKind::Unreachable);

        const QTemporaryDir folder;
        const QString fgd = writeFile(folder.filePath("game.fgd"), R"(@PointClass = gaol : "A prison" [])");
        map.apply({.look = Look{.definitions = {fgd.toStdString()}}});
        QCOMPARE(surveyMap(map).verdict(), Verdict::Fine);
    }
};

REGISTER_SUITE(VerdictTest);

} // namespace brushwalk::test::verdictSuite

#include "VerdictTest.moc"
