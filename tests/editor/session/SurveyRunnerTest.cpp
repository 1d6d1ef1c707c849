#include "editor/survey/report/Differences.h"
#include "tests/support/Journals.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"
#include "tests/support/TwoRooms.h"

#include <QSignalSpy>

#include <atomic>

namespace brushwalk::test::surveyRunnerSuite {

constexpr int never = 24 * 3600 * 1000;
/// Several times the pause after which work would have started.
constexpr int aWhile = 400;

/// Editing rests only when a test says so.
class SurveyRunnerTest : public QObject {
    Q_OBJECT

    int m_caches = 0;
    std::atomic<int> m_updates = 0;
    /// Updates repeat their cache's first result, as a cache that missed every edit would.
    std::atomic<bool> m_missesEdits = false;
    /// Updates end only when they are stopped.
    std::atomic<bool> m_hangs = false;
    std::atomic<int> m_stopped = 0;
    std::optional<OwnDataFolder> m_data;
    std::optional<ScriptedSession> m_editor;

    Document& document() { return m_editor->document; }
    SurveyRunner& runner() { return m_editor->session.survey; }
    const Survey& survey() { return *runner().survey(); }

    SurveyRunner::Updater makeUpdater()
    {
        ++m_caches;
        return [this, resurveyor = std::make_shared<Resurveyor>(),
                first = std::optional<Survey>()](MapSnapshot snapshot, const SurveyOptions& options) mutable {
            ++m_updates;
            while (m_hangs && !options.stop.stop_requested()) {
                QTest::qSleep(1);
            }
            m_stopped += options.stop.stop_requested() ? 1 : 0;
            Survey result = first && m_missesEdits ? *first : resurveyor->survey(std::move(snapshot), options);
            first = first.value_or(result);
            return result;
        };
    }
    static void waitUntil(const std::function<bool()>& condition)
    {
        if (!QTest::qWaitFor(condition, 120'000)) {
            throw std::runtime_error("waited in vain");
        }
    }
    void settle()
    {
        waitUntil([&] { return !runner().isBusy(); });
    }
    void rest()
    {
        runner().setRestTime(0);
        waitUntil([&] { return runner().isConfirmed(); });
        runner().setRestTime(never);
    }
    void add(const Bounds& box)
    {
        MapChange change;
        change.put(Brush{document().newIdentity(), noId, BrushShape::box(box)});
        document().edit("Add", change);
    }
    void removeTheStrip()
    {
        MapChange change;
        change.remove(document().map(), std::next(document().map().brushes().begin(), 2)->first);
        document().edit("Delete", change);
    }
    static Pointer pointerAt(const Vec2& pixel) { return {Viewpoint::flat(1, Vec3{0}, 1, Vec2{1000}), pixel}; }

private slots:
    void init()
    {
        m_caches = m_updates = m_stopped = 0;
        m_missesEdits = m_hangs = false;
        m_data.emplace();
        m_editor.emplace();
        runner().setUpdaters([this] { return makeUpdater(); });
        runner().setRestTime(never);
        runner().setLive(true);
        document().replace(twoRooms());
        settle();
    }

    void cleanup()
    {
        m_editor.reset();
        m_data.reset();
    }

    void aMapIsSurveyedOnOpeningOnceItHasASpawn()
    {
        QVERIFY(runner().isConfirmed());
        QCOMPARE(survey().verdict(), Verdict::Fine);
        document().replace(floorOnly());
        QVERIFY(runner().survey() == nullptr);
        QVERIFY(!runner().isBusy() && !runner().isConfirmed());
        document().replace(twoRooms());
        settle();
        QCOMPARE(m_caches, 2);
        QCOMPARE(m_updates.load(), 2);
    }

    void anEditIsStaleThenUpdatedThenConfirmed()
    {
        QSignalSpy corrections(&runner(), &SurveyRunner::corrected);
        add(twoRoomsDoorway);
        QVERIFY(runner().isOutdated() && !runner().isConfirmed());
        settle();
        QVERIFY(!runner().isOutdated() && !runner().isConfirmed());
        QCOMPARE(survey().finishable, false);
        const double lost = runner().change().value().lostArea;
        QVERIFY(lost > 50'000);
        rest();
        QCOMPARE(survey().finishable, false);
        COMPARE_NEAR(runner().change().value().lostArea, lost, lost / 20);
        QCOMPARE(corrections.count(), 0);
        QCOMPARE(m_updates.load(), 2);

        const QSignalSpy signs(&runner(), &SurveyRunner::statusChanged);
        runner().setRestTime(0);
        QTest::qWait(aWhile);
        QCOMPARE(signs.count(), 0);
        document().undo();
        settle();
        QCOMPARE(m_caches, 1);
    }

    void aLostGoalHasItsWalkUpToTheWall()
    {
        add(twoRoomsDoorway);
        settle();
        // A later edit does not hide what the first one lost.
        add({{-256, 0, 160}, {-224, 8, 192}});
        settle();
        const Regression& lost = runner().regression();
        QVERIFY(lost.isSinceGood);
        QCOMPARE(lost.goals.size(), 1U);
        COMPARE_NEAR(lost.goals[0].position.x, -document().map().player().box().size().x / 2, 1);
        QVERIFY(lost.goals[0].walk.value().length() > 0);
        QCOMPARE(survey().findings.at(lost.findings.at(0)).kind, FindingKind::Unreachable);
        QVERIFY(lost.floor.at(0).position.x > 0);

        document().undo();
        document().undo();
        settle();
        QCOMPARE(survey().verdict(), Verdict::Fine);
        QCOMPARE(runner().regression().size(), 0U);
    }

    void withoutAGoodResultLossesAreSinceTheFirst()
    {
        removeTheStrip();
        document().replace(Map(document().map()));
        settle();
        QCOMPARE(survey().verdict(), Verdict::Faulty);
        QCOMPARE(runner().regression().size(), 0U);
        add(twoRoomsDoorway);
        settle();
        QCOMPARE(runner().regression().goals.size(), 1U);
        QVERIFY(!runner().regression().isSinceGood);
        document().undo();
        add({{-256, 0, 160}, {-224, 8, 192}});
        settle();
        QCOMPARE(survey().findings.at(0).kind, FindingKind::Hole);
        QCOMPARE(runner().regression().size(), 0U);
    }

    void aColdSurveyOverrulesAWrongUpdateAndRenewsTheCache()
    {
        QSignalSpy corrections(&runner(), &SurveyRunner::corrected);
        m_missesEdits = true;
        add(twoRoomsDoorway);
        settle();
        QCOMPARE(survey().finishable, true);
        QVERIFY(!runner().isConfirmed());
        rest();
        QCOMPARE(differencesOf(survey(), surveyMap(document().map()), document().map().player()), "");
        QCOMPARE(corrections.count(), 1);
        QCOMPARE(runner().regression().goals.size(), 1U);

        settle();
        QVERIFY(runner().isConfirmed());
        QCOMPARE(m_caches, 2);

        const std::int64_t coldTicks = survey().ticks;
        m_missesEdits = false;
        add({{-256, 0, 160}, {-224, 8, 192}});
        settle();
        QCOMPARE(m_caches, 2);
        QCOMPARE(survey().finishable, false);
        QVERIFY(!runner().isConfirmed() && survey().ticks < coldTicks / 2);
    }

    void moreTimeOutdatesOnlyAResultThatRanOutOfIt()
    {
        runner().setTimeLimit(1000);
        QVERIFY(runner().isConfirmed());
        runner().setTimeLimit(0);
        runner().start();
        settle();
        QVERIFY(!survey().complete);
        runner().setTimeLimit(1000);
        settle();
        QCOMPARE(survey().verdict(), Verdict::Fine);
    }

    void askingIsAlwaysCold()
    {
        m_missesEdits = true;
        add(twoRoomsDoorway);
        settle();
        runner().start();
        add({{-256, 0, 160}, {-224, 8, 192}});
        QVERIFY(runner().isAsked());
        settle();
        QVERIFY(runner().isConfirmed());
        QCOMPARE(survey().finishable, false);
        QCOMPARE(m_updates.load(), 2);
    }

    void anEditThatPlayCannotNoticeStartsNothing()
    {
        const QSignalSpy results(&runner(), &SurveyRunner::resultChanged);
        document().select({document().map().brushes().begin()->first});
        const QSignalSpy edits(&document(), &Document::changed);
        m_editor->session.tools.applyMaterial("moss");
        QCOMPARE(edits.count(), 1);
        settle();
        QVERIFY(runner().isConfirmed());
        QCOMPARE(m_updates.load(), 1);
        QCOMPARE(results.count(), 0);
    }

    void aDragStopsTheWorkAndNoneStartsUntilItEnds()
    {
        ToolBox& tools = m_editor->session.tools;
        m_hangs = true;
        add(twoRoomsDoorway);
        waitUntil([&] { return m_updates == 2; });
        tools.press(pointerAt({20, 20}));
        tools.move(pointerAt({90, 90}));
        waitUntil([&] { return m_stopped == 1; });
        m_hangs = false;
        QTest::qWait(aWhile);
        QCOMPARE(m_updates.load(), 2);
        QVERIFY(runner().isOutdated());
        QVERIFY(tools.escape());
        settle();
        QCOMPARE(survey().finishable, false);
    }

    void playStopsTheWorkAndNoneStartsUntilItEnds()
    {
        m_hangs = true;
        add(twoRoomsDoorway);
        waitUntil([&] { return m_updates == 2; });
        runner().setPlaying(true);
        waitUntil([&] { return m_stopped == 1; });
        m_hangs = false;
        QTest::qWait(aWhile);
        QCOMPARE(m_updates.load(), 2);
        runner().setPlaying(false);
        settle();
        QCOMPARE(survey().finishable, false);
    }

    void withLiveOffAnEditLeavesTheResultStale()
    {
        runner().setLive(false);
        add(twoRoomsDoorway);
        settle();
        QVERIFY(runner().isOutdated() && !runner().isConfirmed());
        document().undo();
        settle();
        QVERIFY(runner().isConfirmed());
        document().redo();
        settle();
        QCOMPARE(m_updates.load(), 1);
        runner().setLive(true);
        settle();
        QCOMPARE(survey().finishable, false);
    }
};

REGISTER_SUITE(SurveyRunnerTest);

} // namespace brushwalk::test::surveyRunnerSuite

#include "SurveyRunnerTest.moc"
