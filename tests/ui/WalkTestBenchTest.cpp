#include "runtime/map/MapFile.h"
#include "tests/support/Levels.h"
#include "tests/support/LongPlay.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/walktest/TimelinePlot.h"

#include <QApplication>
#include <QDir>
#include <QTemporaryDir>
#include <QTextBrowser>

namespace brushwalk::test::walkTestBenchSuite {

/// From "I got stuck" to a route that keeps it fixed. Each step builds on the one before.
class WalkTestBenchTest : public QObject {
    Q_OBJECT

    static constexpr Id stepId = 2;
    std::unique_ptr<Designer> m_designer;
    const QTemporaryDir m_folder;
    const QString m_mapFile = m_folder.filePath("step.bwmap");
    std::int64_t m_stuckTick = 0;
    std::int64_t m_climbTick = 0;
    Vec3 m_stuckAt{0};

    PlayMode& play() const { return m_designer->window.playMode(); }
    const Timeline& timeline() const { return *play().timeline(); }
    const State& state() const { return timeline().simulation().state(); }
    const Overlay& overlay(const std::string& name) const
    {
        return m_designer->window.workspace().overlays().at(name).overlay;
    }
    QString routeResult() const { return m_designer->find<QTreeWidget>("routeList")->topLevelItem(0)->text(1); }
    void waitFor(PlayMode::Phase phase) const
    {
        m_designer->waitUntil([&] { return play().phase() == phase; }, "a change of phase");
    }
    void pause() const
    {
        m_designer->key(Qt::Key_F7);
        waitFor(PlayMode::Phase::Paused);
    }
    /// Presses the key that starts play, and walks forwards.
    void walkUntil(Qt::Key start, const std::function<bool()>& arrived) const
    {
        m_designer->key(start);
        m_designer->waitUntil(
            [&] { return QGuiApplication::focusWindow() == m_designer->window.perspectiveView().scene()->window(); },
            "the focus");
        m_designer->keyDown(Qt::Key_W);
        m_designer->waitUntil(arrived, "the walk");
        m_designer->keyUp(Qt::Key_W);
    }

private slots:
    void initTestCase()
    {
        Map map = mapFrom(R"("brushes": [{"id": 1, "box": {"min": [-256, -16, -512], "max": [256, 0, 128]}},
                                         {"id": 2, "box": {"min": [-256, 0, -512], "max": [256, 44, -128]}},
                                         {"id": 3, "contents": ["hint"], "box": {"min": [-64, 0, -48], "max": [64, 16, -40]}}],
                             "entities": [{"class": "spawn", "name": "start"}])");
        m_designer = std::make_unique<Designer>();
        m_designer->open(writeFile(m_mapFile, writeMap(map).c_str()));
    }
    void cleanupTestCase() { m_designer.reset(); }

    void pausesOnTheStepAndSaysWhy()
    {
        Designer& designer = *m_designer;
        designer.fill(designer.find("impactFilter"), "limit");
        designer.click(designer.find("pauseOnMatch"));
        walkUntil(Qt::Key_F5, [&] { return play().phase() == PlayMode::Phase::Paused; });
        designer.click(designer.find("pauseOnMatch"));
        m_stuckTick = timeline().tick();
        m_stuckAt = state().position;
        QCOMPARE(timeline().encounters().size(), 2U);
        QCOMPARE(timeline().encounters().back().first.tick, m_stuckTick);

        auto* const list = designer.find<QAbstractItemView>("impactList");
        QCOMPARE(list->model()->rowCount(), 1);
        QCOMPARE(list->model()->index(0, ImpactModel::Why).data(), "step is 44 high; the limit is 41");
        const std::size_t linesBefore = overlay("impacts").lines.size();
        designer.clickRow(list, list->model()->index(0, 0));
        const QString details = designer.find<QTextBrowser>("impactDetails")->toPlainText();
        for (const char* part :
             {"brush 2, face 5", "solid; collide meshes", "(0, 0, 1) at -128", "(0, 0, -240) → (0, 0, 0)", "Sweep 4"}) {
            VERIFY_CONTAINS(details, part);
        }
        QVERIFY(overlay("impacts").lines.size() > linesBefore + std::size_t{4} * 12);
        QCOMPARE(designer.document.selection(), Selection{stepId});

        designer.answer([&] { designer.click(designer.find("exportCsv")); }, {m_folder.filePath("rows")});
        QCOMPARE(readFile(m_folder.filePath("rows.csv")).count('\n'), 2);
    }

    void reportsTheSpot()
    {
        Designer& designer = *m_designer;
        const auto* const list = designer.find<QListWidget>("reportList");
        designer.answer(
            [&] {
                designer.key(Qt::Key_F8);
                designer.waitUntil([&] { return list->count() > 0; }, "the report");
            },
            {"=1 <b>stuck"});
        QVERIFY(list->item(0)->text().startsWith("=1 <b>stuck\nstep is 44 high"));
        VERIFY_CONTAINS(list->item(0)->toolTip(), "&lt;b&gt;stuck");
        const BugReport report = loadReport(reportFoldersIn(reportsBeside(m_mapFile.toStdString())).at(0)).value();
        QCOMPARE(QImage(report.screenshotPath().c_str()).size(), designer.frame().size());
        VERIFY_CONTAINS(readFile(report.jsonPath().c_str()), "hint is not in the player's contents mask");
    }

    void lowersTheStepInThePauseAndClimbsIt()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_3);
        designer.drag("Side", {0, 44, -300}, {0, 32, -300}, Qt::ShiftModifier);
        QCOMPARE(designer.selected().max.y, 32.0);
        QCOMPARE(state().position, m_stuckAt);
        walkUntil(Qt::Key_F7, [&] { return state().position.z < -250; });
        pause();
        QCOMPARE(state().position.y, 32.0);
        QCOMPARE(timeline().lastTickBeforeEdit(), m_stuckTick);
    }

    void pinsTheRouteAndSeesItFailAfterUndo()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_P, Qt::ControlModifier);
        QTRY_COMPARE(routeResult(), "pass");
        designer.click(designer.find("addAvoid"));
        designer.drag("Top", {100, 0, -300}, {200, 0, -200});
        designer.key(Qt::Key_Escape);
        QTRY_COMPARE(overlay("route").tags.size(), 2U);
        designer.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(cli({"test", m_mapFile}).code, 0);

        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(routeResult(), "FAIL");
        QCOMPARE(designer.find<QLabel>("routeTally")->text(), "Routes: 0 of 1 pass");
        VERIFY_CONTAINS(designer.find<QLabel>("routeAdvice")->text(), "expected to reach");
        designer.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(cli({"test", m_mapFile}).code, 1);
    }

    void runsAgainAndShowsWhereThePathsPart()
    {
        const auto causeOf = [](const Encounter& each) { return each.why.cause; };
        m_climbTick = std::ranges::find(timeline().encounters(), Cause::Step, causeOf)->first.tick;
        m_designer->key(Qt::Key_F9);
        QCOMPARE(play().parting(), m_climbTick);
        QCOMPARE(timeline().tick(), m_climbTick);
        QCOMPARE(play().formerPath().back().position.y, 32.0);
        QCOMPARE(timeline().samples().back().position, m_stuckAt);
        QCOMPARE(overlay("path").tags.back().text, "paths part on tick " + std::to_string(m_climbTick));
    }

    void orbitsStepsScrubsAndTakesOver()
    {
        Designer& designer = *m_designer;
        const CameraPose& camera = designer.window.perspectiveView().pose();
        const Vec3 middle = state().position + Vec3{0, 87.5, 0};
        const Vec3 before = camera.position;
        designer.press("3D", middle, {}, Qt::RightButton);
        designer.moveBy({60, 0});
        designer.release();
        QVERIFY(glm::length(camera.position - before) > 30);
        COMPARE_NEAR(glm::length(camera.position - middle), glm::length(before - middle), 1e-6);
        const QColor avatar = designer.frame().pixelColor(designer.pixelOf(middle + Vec3{0, 20, 0}));
        QVERIFY2(avatar.red() > avatar.blue() + 40, qPrintable(avatar.name()));
        designer.key(Qt::Key_F4);
        QCOMPARE(camera.position, state().camera);

        designer.key(Qt::Key_Comma);
        designer.key(Qt::Key_Comma);
        designer.key(Qt::Key_Period);
        QCOMPARE(timeline().tick(), m_climbTick - 1);
        auto* const plot = static_cast<TimelinePlot*>(designer.find("timelinePlot"));
        designer.click(plot, QPoint(static_cast<int>(std::lround(plot->xOf(10))), 20));
        QCOMPARE(timeline().tick(), 10);
        QCOMPARE(camera.position, state().camera);

        designer.key(Qt::Key_BracketLeft);
        QCOMPARE(designer.find<QComboBox>("playSpeed")->currentText(), "× 0.5");
        designer.click(designer.find("takeOverButton"));
        designer.waitTicks(3);
        QCOMPARE(timeline().length(), timeline().tick());
        designer.key(Qt::Key_BracketRight);
        designer.key(Qt::Key_Escape);
        waitFor(PlayMode::Phase::Stopped);
        QCOMPARE(play().speed(), 1.0);
        QVERIFY(timeline().samples().back().position != m_stuckAt);
    }

    void opensTheReportAtItsTick()
    {
        Designer& designer = *m_designer;
        designer.showTab("Reports");
        auto* const list = designer.find<QListWidget>("reportList");
        designer.clickRow(list, list->model()->index(0, 0));
        designer.click(designer.find("openReport"));
        QCOMPARE(timeline().tick(), m_stuckTick);
        QCOMPARE(state().position, m_stuckAt);
        QVERIFY(!designer.find("walkNotices")->isVisible());

        designer.key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        designer.click(designer.find("openReport"));
        VERIFY_CONTAINS(designer.find("walkNotices")->findChild<QLabel*>()->text(), "only its expectations count");
        QCOMPARE(overlay("report").tags.at(0).position, m_stuckAt);
    }

    void probesAndShadesCollision()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_O);
        designer.drag("Top", {150, 0, 60}, {150, 0, -300});
        VERIFY_CONTAINS(designer.find<QLabel>("hint")->text(), "brush 2 at ratio");
        designer.key(Qt::Key_O);
        designer.key(Qt::Key_J);
        QCOMPARE(overlay("collision").fills.size(), 12U);
        designer.key(Qt::Key_J);
    }

    void aForeignWalkIsRefused()
    {
        const QStringList messages =
            m_designer->answer(Qt::Key_F6, {}, {writeFile(m_folder.filePath("a.walk"), readFile(m_mapFile)), "OK"});
        VERIFY_CONTAINS(messages.at(0), R"(a.walk:2: "format" must be "brushwalk-walk")");
    }

    void tenMinutesHashAlikeEverywhereAtAnyFrameRate()
    {
        Designer& designer = *m_designer;
        const QString gym = projectFile("maps/gym.bwmap");
        designer.answer(Qt::Key_O, Qt::ControlModifier, {gym, "Discard|without"});
        const Walk walk = recordOn(designer.map(), designer.document.world(), restlessWalk(designer.map(), 10)).value();
        const QString file = writeFile(m_folder.filePath("long.walk"), writeWalk(walk).c_str());
        const Outcome commandLine = cli({"walk", gym, file, "--json", "--ticks"});
        const Outcome runtime = run(programPath("brushwalk-play"), {gym, "--replay", file, "--fast", "--ticks",
                                                                    "--record", m_folder.filePath("again.walk")});
        QCOMPARE(commandLine.code + runtime.code, 0);
        QCOMPARE(commandLine.output.count('\n'), 36000);
        QVERIFY(runtime.output == commandLine.output);
        QVERIFY(loadWalk(m_folder.filePath("again.walk").toStdString())->recorded->hashes == walk.recorded->hashes);

        for (const int rate : {30, 300}) {
            designer.answer(Qt::Key_F6, {}, {file});
            QVERIFY(!designer.find("walkNotices")->isVisible());
            // The frames are the test's own from here, with none of the views' marks.
            play().seek(0);
            Game game(*designer.window.perspectiveView().scene(), designer.map(), designer.document.world(),
                      {.timeline = play().timeline(), .watches = true});
            std::vector<std::uint32_t> hashes;
            connect(&game, &Game::ticked, this, [&] { hashes.push_back(Walk::Recorded::hashOf(state())); });
            for (int frame = 0; frame <= 600 * rate; ++frame) {
                game.runFrame(1.0 / rate);
                // Qt3D holds every change until it draws, which over the whole walk comes to gigabytes.
                if (frame % 5000 == 4999) {
                    designer.frame();
                }
            }
            QVERIFY(hashes == walk.recorded->hashes);
        }
    }

    void theOrbitKeepsThePlayerInSightDownAShaft()
    {
        Map map = floorOnly();
        for (const double side : {-148.0, 48.0}) {
            addBox(map, {side, 0, -148}, {side + 100, 1000, 148});
            addBox(map, {-148, 0, side}, {148, 1000, side + 100});
        }
        Designer designer;
        designer.open(writeFile(m_folder.filePath("shaft.bwmap"), writeMap(map).c_str()));
        PlayMode& shaft = designer.window.playMode();
        VERIFY_OK(shaft.open({.start = Placement{{0, 1400, 0}}, .inputs = {{150}}}));
        shaft.seek(0);
        designer.key(Qt::Key_F4);
        const CameraPose& camera = designer.window.perspectiveView().pose();
        const auto middle = [&] { return shaft.timeline()->simulation().state().position + Vec3{0, 87.5, 0}; };
        const auto isInSight = [&] {
            return !designer.document.world().sweep({camera.position, middle()}).hit &&
                   glm::length(camera.position - middle()) >= 175;
        };
        for (int tick = 0; tick <= 150; tick += 10) {
            shaft.seek(tick);
            QVERIFY2(isInSight(), qPrintable(QString::number(tick)));
        }
        designer.press("3D", middle(), {}, Qt::RightButton);
        designer.moveBy({90, -120});
        designer.release();
        QVERIFY(isInSight());
        shaft.seek(0);
        COMPARE_NEAR(glm::length(camera.position - middle()), 2.2 * 175, 0.1);
    }
};

REGISTER_SUITE(WalkTestBenchTest);

} // namespace brushwalk::test::walkTestBenchSuite

#include "WalkTestBenchTest.moc"
