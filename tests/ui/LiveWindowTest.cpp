#include "editor/session/EditorSettings.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/support/TwoRooms.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Theme.h"

#include <QTemporaryDir>

namespace brushwalk::test::liveWindowSuite {

constexpr int never = 24 * 3600 * 1000;

/// Editing rests only when a test says so.
class LiveWindowTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;
    std::optional<Designer> m_designer;

    SurveyRunner& runner() { return m_designer->window.workspace().session.survey; }
    QAbstractButton* verdict() { return m_designer->find<QAbstractButton>("liveVerdict"); }
    QListWidget* list() { return m_designer->find<QListWidget>("findingList"); }
    PlayMode& play() { return m_designer->window.playMode(); }
    void settle()
    {
        m_designer->waitUntil([&] { return !runner().isBusy(); }, "the survey");
    }
    /// The rooms, and a block in the west one that can be dragged into the doorway.
    void openRooms()
    {
        Map map = twoRooms();
        addBox(map, {-128, 0, 64}, {-96, 256, 192});
        m_designer.emplace();
        runner().setRestTime(never);
        m_designer->open(writeFile(m_folder.filePath("rooms.bwmap"), writeMap(map).c_str()));
        settle();
    }
    void dragTheBlockToTheDoorway()
    {
        m_designer->click("Top", {-112, 0, 128});
        m_designer->press("Top", {-112, 0, 128});
        m_designer->moveTo({-16, 0, 0});
    }

private slots:
    void init() { openRooms(); }
    void cleanup()
    {
        m_designer.reset();
        EditorSettings().clear();
    }

    void theVerdictShowsUnaskedAndLeavesTheFloorUnpainted()
    {
        QVERIFY(verdict()->isVisible());
        QCOMPARE(verdict()->text(), "Can always be finished  ·  confirmed");
        QCOMPARE(verdict()->foregroundRole(), successRole);
        const Overlay& paint = m_designer->window.workspace().overlays().at("survey").overlay;
        QVERIFY(paint.fills.empty());
        m_designer->click(verdict());
        QVERIFY(!paint.fills.empty());
        QCOMPARE(play().phase(), PlayMode::Phase::Stopped);
        m_designer->key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!verdict()->isVisible());
    }

    void aBlockedWayTurnsRedShowsItsProofAndIsUndone()
    {
        dragTheBlockToTheDoorway();
        QCOMPARE(verdict()->text(), "Out of date  ·  waiting");
        QCOMPARE(verdict()->foregroundRole(), QPalette::PlaceholderText);
        m_designer->release();
        settle();
        QVERIFY2(verdict()->text().startsWith("Cannot be finished  ·  not yet confirmed"),
                 qPrintable(verdict()->text()));
        QCOMPARE(verdict()->foregroundRole(), faultRole);

        m_designer->click(verdict());
        QVERIFY(!list()->visibleRegion().isEmpty());
        VERIFY_CONTAINS(list()->item(0)->text(), "Since the last good result");
        VERIFY_CONTAINS(list()->currentItem()->text(), "is no longer reached");
        QVERIFY(play().timeline() != nullptr);
        const double half = m_designer->map().player().box().size().x / 2;
        const auto eastOf = [](const Timeline::Sample& each) { return each.position.x; };
        COMPARE_NEAR(eastOf(std::ranges::max(play().timeline()->samples(), {}, eastOf)), -32 - half, 1);
        COMPARE_NEAR(eastOf(play().timeline()->samples().back()), -32 - half, half);
        m_designer->waitUntil([&] { return play().phase() == PlayMode::Phase::Paused; }, "the proof's end");
        runner().setRestTime(0);
        m_designer->waitUntil([&] { return runner().isConfirmed(); }, "the cold survey");
        runner().setRestTime(never);
        QVERIFY(m_designer->find("watchFinding")->isEnabled());

        m_designer->key(Qt::Key_Z, Qt::ControlModifier);
        settle();
        QCOMPARE(verdict()->text(), "Can always be finished  ·  not yet confirmed");
        runner().setRestTime(0);
        m_designer->waitUntil([&] { return verdict()->text().endsWith("·  confirmed"); }, "the cold survey");
        QCOMPARE(verdict()->foregroundRole(), successRole);
    }

    void aNewHoleIsCountedAndItsFallIsWatched()
    {
        m_designer->click("Top", {250, 0, 128});
        m_designer->key(Qt::Key_Delete);
        settle();
        VERIFY_CONTAINS(verdict()->text(), "1 fault");
        QCOMPARE(verdict()->foregroundRole(), faultRole);
        m_designer->click(verdict());
        QVERIFY(list()->currentItem()->text().startsWith("hole: "));
        QCOMPARE(list()->findItems("hole: ", Qt::MatchStartsWith).size(), 1);
        QVERIFY(std::ranges::any_of(play().timeline()->samples(),
                                    [](const Timeline::Sample& each) { return each.position.y < -16; }));
    }

    void aFaultThatIsNoLongerAcceptedIsWatched()
    {
        m_designer->click("Top", {250, 0, 128});
        m_designer->key(Qt::Key_Delete);
        settle();
        m_designer->click(verdict());
        m_designer->click(m_designer->find("acceptFinding"));
        settle();
        QCOMPARE(verdict()->foregroundRole(), successRole);
        const std::string accepted = writeMap(m_designer->map());
        m_designer.emplace();
        m_designer->open(writeFile(m_folder.filePath("accepted.bwmap"), accepted.c_str()));
        settle();

        Document& document = m_designer->window.workspace().document;
        MapChange removal;
        removal.remove(document.map(), runner().survey()->findings.at(0).acceptedBy);
        document.edit("Delete", removal);
        settle();
        QCOMPARE(verdict()->foregroundRole(), faultRole);
        m_designer->click(verdict());
        QVERIFY(list()->currentItem()->text().startsWith("hole: "));
        QVERIFY(play().timeline() != nullptr);
    }

    void theVerdictFollowsTheProjectsFileUnasked()
    {
        const QTemporaryDir project;
        const auto share = [&](const QByteArray& rest) {
            writeFile(project.filePath("brushwalk-project.json"),
                      R"({"format": "brushwalk-project", "version": 1)" + rest + "}");
        };
        const auto waitFor = [&](const QString& words) {
            m_designer->waitUntil([&] { return verdict()->text().startsWith(words); }, "the verdict");
        };
        share(",");
        m_designer->open(writeFile(project.filePath("rooms.bwmap"), writeMap(twoRooms()).c_str()));
        settle();
        QCOMPARE(verdict()->text(), "Incomplete: nothing is proved  ·  see why");
        QVERIFY(runner().survey()->limits.front().contains("The project was not read"));
        share("");
        waitFor("Can always be finished");
        share(R"(, "player": {"mins": [-70, 0, -70], "maxs": [70, 56, 70]})");
        waitFor("Cannot be finished");
        share(",");
        waitFor("Incomplete");

        share("");
        const LevelRunner& levels = m_designer->window.workspace().session.levels;
        const auto isJudged = [&](bool hasFault) {
            return !levels.rows().empty() && levels.rows().front().verdict &&
                   levels.rows().front().verdict->hasFault() == hasFault;
        };
        waitFor("Can always be finished");
        m_designer->waitUntil([&] { return isJudged(false); }, "the level's verdict");
        Map walled = twoRooms();
        addBox(walled, twoRoomsDoorway.min, twoRoomsDoorway.max);
        writeFile(project.filePath("rooms.bwmap"), writeMap(walled).c_str());
        m_designer->waitUntil([&] { return isJudged(true); }, "the level's new verdict");
    }

    void aReportWaitsForAColdSurvey()
    {
        dragTheBlockToTheDoorway();
        m_designer->release();
        settle();
        QVERIFY(!runner().isConfirmed());
        m_designer->showTab("Survey");
        const QString page = m_folder.filePath("rooms.html");
        m_designer->answer([&] { m_designer->click(m_designer->find("surveyReport")); }, {page});
        m_designer->waitUntil([&] { return QFile::exists(page); }, "the report");
        QVERIFY(runner().isConfirmed());
        VERIFY_CONTAINS(readFile(page), "Cannot be finished");
    }

    void theSwitchIsRemembered()
    {
        m_designer->showTab("Survey");
        m_designer->click(m_designer->find("liveSwitch"));
        dragTheBlockToTheDoorway();
        m_designer->release();
        settle();
        QCOMPARE(verdict()->text(), "Out of date  ·  not surveyed");

        openRooms();
        QVERIFY(!verdict()->isVisible());
        auto* const entry = m_designer->find<QAction>("liveSurvey");
        QVERIFY(!entry->isChecked());
        entry->trigger();
        QVERIFY(m_designer->find<QCheckBox>("liveSwitch")->isChecked());
        settle();
        QCOMPARE(verdict()->foregroundRole(), successRole);
    }
};

REGISTER_SUITE(LiveWindowTest);

} // namespace brushwalk::test::liveWindowSuite

#include "LiveWindowTest.moc"
