#include "editor/survey/report/Differences.h"
#include "tests/editor/survey/Dungeon.h"
#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/editor/survey/RandomEdits.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::resurveySuite {
namespace {

Map levelOf(int seed)
{
    Random random(seed);
    return mapOf(randomDungeon(random));
}

} // namespace

/// A survey that reuses an earlier one says what a cold one does, and simulates much less.
class ResurveyTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstIsAColdSurvey()
    {
        for (const int seed : {1, 2, 3}) {
            const Map map = levelOf(seed);
            const Survey first = Resurveyor().survey(map);
            const Survey cold = surveyMap(map);
            QCOMPARE(listed(first), listed(cold));
            QCOMPARE(first.places, cold.places);
            QCOMPARE(first.reachableArea, cold.reachableArea);
            QCOMPARE(first.finishable, cold.finishable);
        }
    }

    void followsAWallAndItsUndoing()
    {
        Map map = hall();
        addGoal(map, 0);
        Resurveyor resurveyor;
        const Survey open = resurveyor.survey(map);
        QCOMPARE(resurveyor.survey(map).ticks < open.ticks / 100, true);

        Map walled = map;
        addBox(walled, {280, 0, -200}, {290, 900, 200});
        const Survey shut = resurveyor.survey(walled);
        QCOMPARE(kindsOf(shut), std::string("unreachable"));
        QCOMPARE(shut.reachableArea, surveyMap(walled).reachableArea);
        QVERIFY(shut.ticks < open.ticks / 2);

        const Survey again = resurveyor.survey(map);
        QCOMPARE(again.verdict(), Verdict::Fine);
        QCOMPARE(again.reachableArea, open.reachableArea);
        QVERIFY(again.ticks < open.ticks / 100);
        QVERIFY(finishes(map, again.finishingWalk.value()));
    }

    void simulatesNothingForABrushThatNoMoveTouches()
    {
        Map map = hall();
        Resurveyor resurveyor;
        const Survey before = resurveyor.survey(map);
        addBox(map, {-400, -40, -200}, {400, -20, 200});
        QVERIFY(resurveyor.survey(map).ticks < before.ticks / 100);
    }

    /// The roof over the pool comes down slowly and goes back, so every state there has its own time.
    void keepsTimedStatesWhenAnEditElsewhereShiftsTheOrder()
    {
        Map map;
        addWallsAround(map, {{-1600, -200, -800}, {700, 300, 800}});
        addBox(map, {-1600, -216, -800}, {700, -200, 800});
        addBox(map, {-1600, -200, -800}, {0, 0, 800});
        addBrush(map, BrushShape::box({{0, -200, -800}, {700, -10, 800}}), contents::water);
        addPoint(map, "spawn", "", {-200, 0, 0});
        Random random(1);
        for (int count = 0; count < 150; ++count) {
            const Vec3 foot = glm::round(random.within({{-1580, -200, -780}, {660, -200, 760}}));
            addBox(map, foot, foot + Vec3{20, 500, 20});
        }
        addBrushEntity(map, "door", "roof", R"("move": [0, -400, 0], "speed": 40, "wait": 1)",
                       {{0, 280, -800}, {700, 300, 800}});
        addBrushEntity(map, "trigger", "", R"("target": "roof")", {{300, -200, -100}, {316, 200, 100}});
        Resurveyor resurveyor;
        const Survey before = resurveyor.survey(map);
        for (const double x : {-1000, -700, -400}) {
            addBox(map, {x, 0, -600}, {x + 16, 300, 600});
            const Survey update = resurveyor.survey(map);
            QVERIFY(update.ticks < before.ticks / 50);
            QCOMPARE(update.verdict(), before.verdict());
        }
    }

    void followsAShortcutAmongTimedStates_data()
    {
        QTest::addColumn<int>("speed");
        QTest::addColumn<bool>("isWayRoundInTime");
        QTest::newRow("a slow roof") << 3 << true;
        QTest::newRow("a quick roof") << 8 << false;
    }
    void followsAShortcutAmongTimedStates()
    {
        QFETCH(const int, speed);
        QFETCH(const bool, isWayRoundInTime);
        Map open;
        addWallsAround(open, {{-300, 0, -600}, {900, 300, 600}});
        addBox(open, {-300, -16, -600}, {900, 0, 600});
        addPoint(open, "spawn", "", {-200, 0, -550});
        addBox(open, {-16, 0, -500}, {0, 300, 600});
        addBox(open, {100, 0, -500}, {116, 300, 500});
        addBox(open, {800, 0, -500}, {816, 300, 600});
        addBrushEntity(open, "door", "roof",
                       R"("move": [0, -280, 0], "blocked": "crush", "wait": -1, "speed": )" + std::to_string(speed),
                       {{0, 280, -600}, {800, 600, 600}});
        addBrushEntity(open, "trigger", "", R"("target": "roof")", {{0, 0, -600}, {16, 300, -500}});
        addBrushEntity(open, "goal", "", "", {{850, 0, 300}, {900, 100, 400}});
        Map walled = open;
        addBox(walled, {100, 0, -600}, {116, 300, -500});

        Resurveyor resurveyor;
        QCOMPARE(resurveyor.survey(walled).finishable.value_or(false), isWayRoundInTime);
        const Survey update = resurveyor.survey(open);
        QCOMPARE(update.finishable, true);
        // With more time left, more states lie under the roof.
        const auto places = static_cast<double>(surveyMap(open).places);
        COMPARE_NEAR(static_cast<double>(update.places), places, places / 20);
    }

    void followsARunThatBecomesTooLongAndShortAgain()
    {
        Map map = hall();
        addGoal(map, 0);
        addGate(map, "2");
        addButton(map, "gate", {-390, 30, -200});
        Resurveyor resurveyor;
        QCOMPARE(resurveyor.survey(map).finishable, true);
        Map winding = map;
        for (int index = 0; index < 4; ++index) {
            const double x = -300 + 70 * index;
            const double z = index % 2 == 0 ? -200 : -140;
            addBox(winding, {x, 0, z}, {x + 8, 900, z + 340});
        }
        QCOMPARE(surveyMap(winding).finishable, false);
        QCOMPARE(resurveyor.survey(winding).finishable, false);
        QCOMPARE(resurveyor.survey(map).finishable, true);

        Resurveyor fromWinding;
        fromWinding.survey(winding);
        QCOMPARE(fromWinding.survey(map).finishable, true);
    }

    void keepsAFaultsWalkOnlyUntilAnEditIsInItsWay()
    {
        Map map = shell("default");
        addSlab(map, -400, 300, 0);
        Resurveyor resurveyor;
        const Walk first = resurveyor.survey(map).findings.at(0).walk.value();

        addBox(map, {-400, 700, -200}, {-300, 720, -100});
        const Finding kept = resurveyor.survey(map).findings.at(0);
        QVERIFY(isProved(map, kept));
        QCOMPARE(kept.walk.value().inputs, first.inputs);

        const std::vector<State> states = played(map, kept.walk.value())->states;
        const auto half = std::ranges::find_if(states, [](const State& state) { return state.position.x > 100; });
        addBox(map, half->position - Vec3{20, 0, 20}, half->position + Vec3{20, 300, 20});
        const Finding renewed = resurveyor.survey(map).findings.at(0);
        QVERIFY(isProved(map, renewed));
        QVERIFY(renewed.walk.value().inputs != first.inputs);
    }

    /// More edits than are remembered, taken back in another order than they were made in.
    void followsUndoingInAnyOrder()
    {
        Map map = hall();
        addGoal(map, 0);
        Resurveyor resurveyor;
        resurveyor.survey(map);
        Random random(1);
        std::array<Id, 3> walls{noId, noId, noId};
        for (int count = 0; count < 48; ++count) {
            // The goal is cut off only while all three stand.
            const std::size_t index = random.below(walls.size());
            const double side = -200 + 134 * static_cast<double>(index);
            MapChange removal;
            if (const Id wall = std::exchange(walls.at(index), noId); wall != noId) {
                removal.remove(map, wall);
                map.apply(removal);
            } else {
                walls.at(index) = addBox(map, {100, 0, side}, {116, 900, side + 134});
            }
            QCOMPARE(resurveyor.survey(map).finishable, std::optional(std::ranges::count(walls, noId) > 0));
        }
    }

    void forgetsWhatHasLongBeenCutOff_data()
    {
        QTest::addColumn<int>("edits");
        QTest::addColumn<bool>("isKept");
        QTest::newRow("a few edits") << 20 << true;
        QTest::newRow("many edits") << 40 << false;
    }
    void forgetsWhatHasLongBeenCutOff()
    {
        QFETCH(const int, edits);
        QFETCH(const bool, isKept);
        Map map = hall();
        addGoal(map, 0);
        Resurveyor resurveyor;
        const Survey first = resurveyor.survey(map);
        MapChange removal;
        removal.remove(map, addBox(map, {-250, 0, -200}, {-240, 900, 200}));
        for (int count = 0; count < edits; ++count) {
            addBox(map, {-400, -40.0 - count, -200}, {-390, -20, -190});
            QCOMPARE(resurveyor.survey(map).finishable, false);
        }
        map.apply(removal);
        const Survey last = resurveyor.survey(map);
        QCOMPARE(last.finishable, true);
        QCOMPARE(last.reachableArea, first.reachableArea);
        QCOMPARE(last.ticks < first.ticks / 2, isKept);
    }

    void goesOnFromOneThatWasCancelled()
    {
        const Map map = levelOf(4);
        Resurveyor resurveyor;
        std::stop_source stopper;
        const auto stopWhenProving = [&](const SurveyProgress& progress) {
            if (progress.stage == "Proving") {
                stopper.request_stop();
            }
        };
        QVERIFY(resurveyor.survey(map, {.stop = stopper.get_token(), .progress = stopWhenProving}).cancelled);
        const Survey update = resurveyor.survey(map);
        const Survey cold = surveyMap(map);
        QCOMPARE(differencesOf(update, cold, map.player()), std::string());
        QCOMPARE(update.reachableArea, cold.reachableArea);
    }

    /// BRUSHWALK_RESURVEYS sets the number of levels.
    void agreesWithColdSurveysAfterRandomEdits()
    {
        constexpr int editsEach = 10;
        const int levels = std::max(qEnvironmentVariableIntValue("BRUSHWALK_RESURVEYS"), 10);
        int differing = 0;
        std::int64_t updateTicks = 0;
        std::int64_t coldTicks = 0;
        for (int seed = 1; seed <= levels; ++seed) {
            RandomEdits edits(levelOf(seed), seed);
            Resurveyor resurveyor;
            Survey update = resurveyor.survey(edits.snapshot());
            for (int count = 0; count < editsEach; ++count) {
                const std::string_view kind = edits.edit(update);
                const Map& map = edits.snapshot().map();
                update = resurveyor.survey(edits.snapshot());
                const Survey cold = surveyMap(map);
                updateTicks += update.ticks;
                coldTicks += cold.ticks;
                const std::string differences = differencesOf(update, cold, map.player());
                const std::string where = "Level " + std::to_string(seed) + ", edit " + std::to_string(count) + ", " +
                                          std::string(kind) + ": ";
                QVERIFY2(update.verdict() != Verdict::Fine || cold.verdict() != Verdict::Faulty,
                         (where + differences).c_str());
                QVERIFY(!update.finishingWalk || finishes(map, *update.finishingWalk));
                QVERIFY2(std::ranges::all_of(update.findings, [&](const Finding& each) { return isProved(map, each); }),
                         where.c_str());
                if (!differences.empty()) {
                    ++differing;
                    qInfo("%s", (where + differences).c_str());
                }
            }
        }
        qInfo("%d of %d differ; the updates simulate %.1f%% of the ticks", differing, levels * editsEach,
              100.0 * static_cast<double>(updateTicks) / static_cast<double>(coldTicks));
        QVERIFY(100 * differing <= levels * editsEach);
        QVERIFY(updateTicks < coldTicks / 2);
    }
};

REGISTER_SUITE(ResurveyTest);

} // namespace brushwalk::test::resurveySuite

#include "ResurveyTest.moc"
