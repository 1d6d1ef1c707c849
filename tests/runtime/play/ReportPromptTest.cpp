#include "runtime/play/ReportPrompt.h"
#include "runtime/assets/LiveMaterials.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace brushwalk::test::reportPromptSuite {

class ReportPromptTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;

    std::filesystem::path pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }

private slots:
    void oneKeyAndANoteMakeAReport()
    {
        Map map = floorOnly();
        addBox(map, {-500, 0, -200}, {500, 44, -60});
        const CollisionWorld world(map);
        LiveMaterials materials;
        materials.follow(map);
        SceneView view(materials);
        QWindow* const window = view.window();
        view.showMap(map);
        window->resize(320, 200);
        window->show();
        QVERIFY(QTest::qWaitForWindowExposed(window));
        Game game(view, map, world, {});
        // Nothing can be made under a file, so the report goes to the second place.
        const std::filesystem::path unwritable = writeFile(m_folder.filePath("file"), "").toStdString();
        const ReportPrompt prompt(game, view, "a.bwmap", {unwritable / "reports", pathOf("spare")});

        QTest::keyPress(window, Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(!game.timeline().encounters().empty(), 30000);
        QTest::keyClick(window, Qt::Key_F8);
        QTest::keyClick(window, Qt::Key_Escape);
        QTest::keyClick(window, Qt::Key_F8, Qt::ShiftModifier);
        const State held = game.simulation().state();
        QTest::keyRelease(window, Qt::Key_W);
        for (const char letter : std::string_view("stuckk\b here\r")) {
            QTest::keyClick(window, letter);
        }
        QTRY_COMPARE_WITH_TIMEOUT(reportFoldersIn(pathOf("spare")).size(), 1U, 30000);
        const BugReport report = loadReport(reportFoldersIn(pathOf("spare")).front()).value();
        QCOMPARE(report.note, std::string("stuck here"));
        QCOMPARE(report.why, std::string("step is 44 high; the limit is 41"));
        QCOMPARE(report.tick, held.tick);
        QCOMPARE(loadWalk(report.walkPath())->recorded->hashes.back(), Walk::Recorded::hashOf(held));
        QCOMPARE(QImage(report.screenshotPath().c_str()).size(), QSize(320, 200));
        QTRY_VERIFY(game.timeline().tick() > held.tick);
        QCOMPARE(game.recording().inputs.back().input, Input());
    }

    void aReportAfterAnEditStillLeadsToItsSpot()
    {
        Map map = floorOnly();
        MapChange removal;
        removal.remove(map, addBox(map, {-500, 0, -200}, {500, 99, -60}));
        CollisionWorld world(map);
        Timeline timeline(map, world, {});
        for (int tick = 0; tick < 120; ++tick) {
            if (tick == 90) {
                const MapChange undo = map.apply(removal);
                world.update(map, map.touchedBy(removal, undo));
                timeline.noteEdit(undo);
            }
            timeline.play({.forward = 1, .yaw = tick < 90 ? 0.0 : 1.0});
        }
        const BugReport report = saveReport({timeline, map, world}, "", std::array{pathOf("edited")}).value();
        const Walk walk = loadWalk(report.walkPath()).value();
        Simulation simulation(map, world, *walk.start);
        for (Replay replay(walk); !replay.finished();) {
            replay.advance(simulation);
        }
        QCOMPARE(report.why, std::string());
        COMPARE_NEAR(simulation.state().position, timeline.simulation().state().position, 1.0);
    }

    void theFrozenSampleOpens()
    {
        const BugReport report = loadReport(projectFile("tests/samples/version1.report").toStdString()).value();
        QCOMPARE(report.note, std::string("stuck at the step"));
        QCOMPARE(loadWalk(report.walkPath())->length(), report.tick);
    }
};

REGISTER_SUITE(ReportPromptTest);

} // namespace brushwalk::test::reportPromptSuite

#include "ReportPromptTest.moc"
