#include "editor/formats/Formats.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Planting.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>

namespace brushwalk::test::surveySuite {
namespace {

double areaOf(const Survey& survey, Access access)
{
    double area = 0;
    for (const FloorPatch& patch : survey.floor) {
        area += patch.access == access ? planArea(patch.polygon) : 0;
    }
    return area;
}

bool hasOnly(const Map& map, const Survey& survey, FindingKind kind)
{
    return survey.findings.size() == 1 && survey.findings.front().kind == kind &&
           isProved(map, survey.findings.front());
}

} // namespace

#define VERIFY_ONLY(map, survey, kind) QVERIFY2(hasOnly(map, survey, FindingKind::kind), listed(survey).c_str())

class SurveyTest : public QObject {
    Q_OBJECT

private slots:
    void samplesRaiseNothing_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(projectFile("maps")).entryInfoList({"*.bwmap"})) {
            // That one is for learning, and has its own test.
            if (file.baseName() != "faults") {
                QTest::newRow(qPrintable(file.baseName())) << file.filePath();
            }
        }
        QTest::newRow("faults, mended") << projectFile("tests/editor/survey/faults-mended.bwmap");
    }
    void samplesRaiseNothing()
    {
        QFETCH(QString, path);
        const Survey survey = surveyMap(openMap(path.toStdString()).value().map);
        QVERIFY(survey.complete);
        QCOMPARE(survey.finishable, survey.hasGoal ? std::optional(true) : std::nullopt);
        QVERIFY2(survey.openFindings() == 0, listed(survey).c_str());
    }

    void theLevelOfTenFaultsRaisesOneOfEachKindAndTenEditsMendIt()
    {
        const Map map = openMap(projectFile("maps/faults.bwmap").toStdString()).value().map;
        std::multiset<std::string_view> kinds;
        for (const Finding& finding : surveyMap(map).findings) {
            kinds.insert(nameOf(finding.kind));
        }
        QVERIFY(kinds ==
                (std::multiset<std::string_view>{"hole", "trap", "snag", "forbidden", "unreachable", "badSpawn"}));
        const Map mended = openMap(projectFile("tests/editor/survey/faults-mended.bwmap").toStdString()).value().map;
        const auto isEdited = [&](Id id) {
            const Brush* const brush = mended.brush(id);
            return map.entity(id) != nullptr ? map.entity(id)->position != mended.entity(id)->position
                                             : brush == nullptr || brush->shape != map.brush(id)->shape;
        };
        QCOMPARE(std::ranges::count_if(map.allIds(), isEdited), 10);
    }

    void reachesTheGoal_data()
    {
        QTest::addColumn<QString>("skill");
        for (const char* skill : {"squeeze", "topdown", "crouch", "window", "leap", "ladder", "lift", "shuttle", "push",
                                  "swim", "dive", "teleport", "button", "two buttons"}) {
            QTest::newRow(skill) << QString(skill);
        }
    }
    void reachesTheGoal()
    {
        QFETCH(QString, skill);
        const Map map = levelThatTakes(skill.toStdString());
        const Survey survey = surveyMap(map);
        QCOMPARE(listed(survey), std::string());
        QCOMPARE(survey.goals.size(), 1U);
        QVERIFY(played(map, survey.goals.front().walk)->met(Event::Kind::Goal));
    }

    /// Each step ends a hair short, so a long walk drifts onto the border between two cells.
    void anEmptyHallIsReachedWholeFromAnySpawn()
    {
        for (const double place : {0.0, -200.0, -201.0, -0.37, -0.36, 199.7}) {
            Map map;
            addBox(map, {-1000, -16, -1000}, {1000, 0, 1000});
            for (const double side : {-1016.0, 1000.0}) {
                addBox(map, {side, -16, -1016}, {side + 16, 400, 1016});
                addBox(map, {-1000, -16, side}, {1000, 400, side + 16});
            }
            addEntity(map, "\"class\": \"spawn\", \"position\": [" + readable(place) + ", 0, " + readable(place) + "]");
            COMPARE_NEAR(areaOf(surveyMap(map), Access::OnFoot), 4e6, 1);
        }
    }

    void findsATightHoleAnywhereAgainstTheGrid()
    {
        for (const std::string_view preset : walkerPresets) {
            for (int step = 0; step < 8; ++step) {
                for (const double spare : {2.0, -1.0}) {
                    // Four slabs that cross, so that no corner of the hole is a corner of a brush.
                    Map map = shell(preset);
                    const Vec3 low{5.3 * step, 0, -7.1 * step};
                    const Vec3 high = low + map.player().box().size().x + spare;
                    addSlab(map, -400, low.x, 0);
                    addSlab(map, high.x, 400, 0);
                    addBox(map, {-400, -600, -200}, {400, 0, low.z});
                    addBox(map, {-400, -600, high.z}, {400, 0, 200});
                    const Survey survey = surveyMap(map);
                    QVERIFY2(spare > 0 ? hasOnly(map, survey, FindingKind::Hole) : survey.findings.empty(),
                             listed(survey).c_str());
                }
            }
        }
    }

    void findsAHoleUnderOneEndOfASlit()
    {
        for (int step = 0; step < 8; ++step) {
            Map map = shell("quake");
            const double west = 5.3 * step;
            const double width = map.player().box().size().x + 2;
            addSlab(map, -400, west, 0);
            addSlab(map, west + width, 400, 0);
            // The slit's floor ends in a step that is too high to get to the hole from below.
            addBox(map, {-400, -600, -200}, {400, -300, 200 - width});
            addBox(map, {-400, -600, 180 - width}, {400, -100, 200 - width});
            const Survey survey = surveyMap(map);
            QVERIFY2(std::ranges::count(survey.findings, FindingKind::Hole, &Finding::kind) == 1,
                     listed(survey).c_str());
        }
    }

    void anOpenEdgeIsOneHole()
    {
        Map map;
        addBox(map, {-300, -16, -300}, {300, 0, 300});
        addEntity(map, R"("class": "spawn", "position": [0, 0, 0])");
        const Survey survey = surveyMap(map);
        VERIFY_ONLY(map, survey, Hole);
    }

    void fliersFindATightGap()
    {
        for (const std::string_view preset : {"drone", "ship"}) {
            for (const double width : {62.0, 58.0}) {
                Map map = hall(preset);
                addPartition(map, width, 333, 333 + width);
                addGoal(map, 600);
                const Survey survey = surveyMap(map);
                QVERIFY2(width > 60 ? survey.findings.empty() : hasOnly(map, survey, FindingKind::Unreachable),
                         listed(survey).c_str());
            }
            const Map floorless = shell(preset);
            const Survey survey = surveyMap(floorless);
            VERIFY_ONLY(floorless, survey, Hole);
        }
    }

    void aFlierMayLeaveOpenSpace()
    {
        Map map = floorOnly("drone");
        addEntity(map, R"("class": "spawn", "position": [0, 100, 0])");
        const Survey survey = surveyMap(map);
        QCOMPARE(listed(survey), std::string());
        QVERIFY(survey.limits.at(0).starts_with("The level is open space"));
    }

    void aPitIsATrapUnlessItKillsOrHasAGoal()
    {
        Map map = shell();
        addSlab(map, -400, 100, 0);
        addSlab(map, 100, 400, -100);
        const Survey survey = surveyMap(map);
        VERIFY_ONLY(map, survey, Trap);
        COMPARE_NEAR(areaOf(survey, Access::OneWay), 300.0 * 400, 4000);

        Map deadly = map;
        addBox(deadly, {100, -100, -200}, {400, -80, 200}, contents::empty | contents::lava);
        QCOMPARE(listed(surveyMap(deadly)), std::string());
        addGoal(map, -100);
        QCOMPARE(listed(surveyMap(map)), std::string());
    }

    void aDoorThatShutsBehindThePlayerIsATrap()
    {
        Map map = hall();
        addGate(map, "2");
        addButton(map, "gate", {-100, 100, -200});
        const Survey survey = surveyMap(map);
        VERIFY_ONLY(map, survey, Trap);
        addButton(map, "gate", {100, 100, -200});
        QCOMPARE(listed(surveyMap(map)), std::string());
    }

    void aLipOnTheFloorSnagsOnlyAPlayerWhoCannotStep()
    {
        Map map = hall();
        addBox(map, {0, 0, -200}, {400, 2, 200});
        QCOMPARE(listed(surveyMap(map)), std::string());
        setPlayer(map, R"("stepHeight": 0)");
        const Survey survey = surveyMap(map);
        VERIFY_ONLY(map, survey, Snag);
    }

    void namesBadSpawns()
    {
        const Map overNothing = shell();
        Map inLava = hall();
        addBox(inLava, {-400, 0, -200}, {400, 8, 200}, contents::empty | contents::lava);
        addGoal(inLava, 0);
        for (const Map& map : {Map(), overNothing, inLava}) {
            const Survey survey = surveyMap(map);
            VERIFY_ONLY(map, survey, BadSpawn);
        }
    }

    void paintsTheFloorAndShowsTheWay()
    {
        Map map = hall();
        addBox(map, {0, 0, -200}, {200, 60, 200});
        addBox(map, {200, 0, -200}, {400, 300, 200});
        const Survey survey = surveyMap(map);
        COMPARE_NEAR(areaOf(survey, Access::OnFoot), 400.0 * 400, 100);
        COMPARE_NEAR(areaOf(survey, Access::ByJumping), 200.0 * 400, 100);
        COMPARE_NEAR(areaOf(survey, Access::NotReached), 200.0 * 400, 100);
        COMPARE_NEAR(survey.reachableArea, 600.0 * 400, 100);
        COMPARE_NEAR(played(map, wayTo(survey, {111, 60, 77}).value())->state().position, Vec3(111, 60, 77), 1);
        QVERIFY(!wayTo(survey, {300, 300, 0}));

        setPlayer(map, R"("jumpHeight": 50)");
        const Survey lower = surveyMap(map);
        COMPARE_NEAR(compareSurveys(survey, lower).lostArea, 200.0 * 400, 100);
        QCOMPARE(compareSurveys(survey, lower).gained.size(), 0U);
        COMPARE_NEAR(compareSurveys(lower, survey).gainedArea, 200.0 * 400, 100);
    }

    void acceptingIsAnEditThatIsSaved()
    {
        Map map = hall();
        addEntity(map, R"("class": "forbidden")", Bounds{{0, 0, 0}, {8, 8, 8}});
        addGoal(map, 600);
        Survey survey = surveyMap(map);
        QCOMPARE(survey.openFindings(), 2U);
        const MapChange undo = map.apply(acceptFinding(survey.findings.front(), map.newIdentity()));
        survey = surveyMap(parseMap(writeMap(map), "saved").value().map);
        QVERIFY(survey.findings.front().isAccepted());
        QCOMPARE(survey.openFindings(), 1U);
        map.apply(undo);
        markAccepted(map, survey.findings);
        QCOMPARE(survey.openFindings(), 2U);
        QVERIFY(std::ranges::equal(entityClassNamed("accepted").key("kind")->choices, findingKindNames));
    }

    void isTheSameForAnyNumberOfJobs()
    {
        Random random(7);
        Map map = roomsLevel(random, 3, 2, "default");
        plantFaults(map, surveyMap(map), random, true);
        const Survey alone = surveyMap(map, {.jobs = 1});
        const Survey shared = surveyMap(map, {.jobs = 5});
        QCOMPARE(shared.ticks, alone.ticks);
        QVERIFY(shared.floor == alone.floor);
        QCOMPARE(listed(shared), listed(alone));
        QCOMPARE(writeWalk(shared.findings.at(0).walk.value()), writeWalk(alone.findings.at(0).walk.value()));
    }

    void saysWhenItWasCutShort()
    {
        Map map = hall();
        addGoal(map, 0);
        const Survey rushed = surveyMap(map, {.seconds = 0});
        QVERIFY(!rushed.complete && rushed.findings.empty());
        QVERIFY(rushed.limits.at(0).starts_with("Time ran out"));

        std::stop_source source;
        const auto cancel = [&](const SurveyProgress& progress) {
            return progress.places > 0 && source.request_stop();
        };
        const Survey cancelled = surveyMap(map, {.stop = source.get_token(), .progress = cancel});
        QVERIFY(cancelled.cancelled && !cancelled.complete && cancelled.floor.empty());
    }

    void copesWithOddPlayers()
    {
        for (const char* keys :
             {R"("gravity": 0)", R"("jumpHeight": 0, "stepHeight": 0)", R"("walkSpeed": 5000)",
              R"("mins": [0, -8, 0], "maxs": [4, 8, 30], "eyeHeight": 4)", R"("friction": 0, "acceleration": 1)",
              R"("crouchFactor": 1, "airAcceleration": 0)", R"("camera": "follow")"}) {
            Map map = hall();
            addGoal(map, -20);
            setPlayer(map, keys);
            const Survey survey = surveyMap(map);
            QVERIFY2(survey.complete && survey.goals.size() == 1, keys);
            COMPARE_NEAR(survey.reachableArea, 800.0 * 400, 3000);
        }
    }

    void reachesTheExitOfE1m1()
    {

        if (!QFileInfo::exists(corpusFile("levels"))) {
            QSKIP("The corpus is absent; set BRUSHWALK_CORPUS to its folder.");
        }
        const Result<LoadedMap> loaded = openMap(corpusFile("levels/id/e1m1.map").toStdString());
        VERIFY_OK(loaded);
        const Survey survey = surveyMap(loaded->map);
        QCOMPARE(survey.goals.size(), 1U);
        QVERIFY(played(loaded->map, survey.goals.front().walk)->met(Event::Kind::Goal));
        QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(loaded->map, each); }));
    }
};

REGISTER_SUITE(SurveyTest);

} // namespace brushwalk::test::surveySuite

#include "SurveyTest.moc"
