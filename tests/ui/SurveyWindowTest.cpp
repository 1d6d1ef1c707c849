#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QGraphicsSimpleTextItem>
#include <QGraphicsView>
#include <QTemporaryDir>

namespace brushwalk::test::surveyWindowSuite {

/// A walled yard with a gap in its floor and a ledge to jump onto. Each step builds on the one before.
class SurveyWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Designer> m_designer;
    const QTemporaryDir m_folder;
    const QString m_mapFile = m_folder.filePath("yard.bwmap");

    const SurveyRunner& runner() const { return m_designer->window.findChild<SurveyPanel*>()->runner(); }
    const Timeline& timeline() const { return *m_designer->window.playMode().timeline(); }
    void waitForSurvey() const
    {
        m_designer->waitUntil([&] { return runner().survey() != nullptr && !runner().isBusy(); }, "the survey");
    }
    void stopWatching() const
    {
        m_designer->click(m_designer->find("pauseButton"));
        m_designer->window.playMode().stop();
    }

private slots:
    void initTestCase() { m_designer = std::make_unique<Designer>(); }
    void cleanupTestCase() { m_designer.reset(); }

    void canBeCancelled()
    {
        // Hours of work, so that it is still under way on any machine.
        Map plain = mapFrom(R"("entities": [{"class": "spawn", "position": [0, 0, 0]}])");
        addBox(plain, {-60000, -16, -60000}, {60000, 0, 60000});
        m_designer->window.workspace().document.replace(plain);
        m_designer->key(Qt::Key_F10);
        m_designer->waitUntil([&] { return runner().progress().contains("places"); }, "the survey's progress");
        QVERIFY(runner().isBusy());
        QCOMPARE(m_designer->find<QToolButton>("runSurvey")->text(), "Cancel");
        m_designer->click(m_designer->find("runSurvey"));
        QVERIFY(!runner().isBusy());
        QVERIFY(runner().survey() == nullptr);
    }

    void findsTheHoleAndShowsTheFall()
    {
        Map map = mapFrom(R"("entities": [{"id": 50, "class": "spawn", "position": [-200, 0, 200]}])");
        addBox(map, {-320, -16, -320}, {200, 0, 320});
        addBox(map, {200, -16, -200}, {320, 0, 320});
        addBox(map, {-320, 0, -320}, {-128, 60, -128});
        for (const double side : {-336.0, 320.0}) {
            addBox(map, {side, -16, -336}, {side + 16, 400, 336});
            addBox(map, {-320, -16, side}, {320, 400, side + 16});
        }
        Designer& designer = *m_designer;
        designer.open(writeFile(m_mapFile, writeMap(map).c_str()));
        designer.click(designer.find("runSurvey"));
        waitForSurvey();
        auto* const list = designer.find<QListWidget>("findingList");
        QCOMPARE(runner().survey()->findings.size(), 1U);
        QVERIFY(list->item(0)->text().startsWith("hole: "));
        designer.clickRow(list, list->model()->index(0, 0));
        designer.click(designer.find("watchFinding"));
        QCOMPARE(designer.window.playMode().phase(), PlayMode::Phase::Watching);
        QVERIFY(std::ranges::any_of(timeline().samples(), [&](const Timeline::Sample& each) {
            return each.position.y < designer.map().bounds().min.y;
        }));
        stopWatching();
    }

    void paintsTheFloorAndShowsTheWayToASpot()
    {
        Designer& designer = *m_designer;
        emit designer.window.workspace().frameRequested(designer.map().bounds());
        const auto paintAt = [&](const Vec3& point) {
            const Vec2 pixel = *designer.viewpoint("Top").project(point);
            return designer.find("Top")->grab().toImage().pixelColor(QPointF(pixel.x, pixel.y).toPoint());
        };
        const QColor ground = paintAt({90, 0, 230});
        const QColor ledge = paintAt({-230, 60, -230});
        QVERIFY2(ground.green() > ground.blue() + 30, qPrintable(ground.name()));
        QVERIFY2(ledge.blue() > ledge.green() + 30, qPrintable(ledge.name()));

        designer.click(designer.find("wayToSpot"));
        designer.click("Top", {-230, 0, -230});
        QTRY_COMPARE(designer.window.playMode().phase(), PlayMode::Phase::Watching);
        COMPARE_NEAR(timeline().samples().back().position, Vec3(-230, 60, -230), 32);
        stopWatching();
        designer.key(Qt::Key_Escape);
    }

    void anAcceptedFindingIsSavedAndUndone()
    {
        Designer& designer = *m_designer;
        const QListWidgetItem* const row = designer.find<QListWidget>("findingList")->item(0);
        QCOMPARE(cli({"survey", m_mapFile}).code, 1);
        designer.click(designer.find("acceptFinding"));
        QVERIFY(row->text().startsWith("hole (accepted)"));
        designer.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(cli({"survey", m_mapFile}).code, 0);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(row->text().startsWith("hole: "));
    }

    void aLowerJumpLosesTheLedgeAndUndoGainsIt()
    {
        Designer& designer = *m_designer;
        constexpr double ledge = 192 * 192;
        designer.showTab("Player");
        designer.fill(designer.find("jumpHeight"), "40");
        waitForSurvey();
        COMPARE_NEAR(runner().change().value().lostArea, ledge, ledge / 20);
        QCOMPARE(runner().change()->gainedArea, 0.0);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        waitForSurvey();
        COMPARE_NEAR(runner().change().value().gainedArea, ledge, ledge / 20);
        VERIFY_CONTAINS(designer.find<QLabel>("surveyLegend")->text(), "lost&nbsp;0");
    }

    void aProblemIsListedBeforeExportAndHasAQuickFix()
    {
        Designer& designer = *m_designer;
        designer.click("Top", {-230, 0, -230});
        designer.key(Qt::Key_D, Qt::ControlModifier);
        QTRY_VERIFY(designer.find("problemTally")->isVisible());
        const QStringList asked = designer.answer(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier, {"Cancel"});
        VERIFY_CONTAINS(asked.at(0), "The map has 1 problem");

        designer.click(designer.find("problemTally"));
        auto* const list = designer.find<QListWidget>("problemList");
        designer.clickRow(list, list->model()->index(0, 0));
        designer.click(designer.find("quickFix"));
        QCOMPARE(designer.map().brushes().size(), 7U);
        QTRY_COMPARE(list->count(), 0);
    }

    void leadsWithTheVerdictAndDrawsTheProgression()
    {
        Map map = mapFrom(
            R"("entities": [{"class": "spawn", "position": [-300, 0, 0]}, {"class": "goal", "name": "end", "position": [500, -180, 0]}, )"
            R"({"class": "item", "name": "gold key", "position": [-370, 20, 170]}])");
        addBox(map, {-400, -216, -200}, {-100, 0, 200});
        addBox(map, {-100, -216, -200}, {600, -200, 200});
        for (const Bounds& wall : {Bounds{{-416, 0, -200}, {-400, 400, 200}},
                                   {{600, -200, -200}, {616, 400, 200}},
                                   {{-400, -200, -216}, {600, 400, -200}},
                                   {{-400, -200, 200}, {600, 400, 216}}}) {
            addBox(map, wall.min, wall.max);
        }
        const Id door = addEntity(
            map,
            R"("class": "door", "name": "vault", "properties": {"needs": ["gold key"], "wait": -1, "move": [0, 0, 400]})",
            Bounds{{250, -200, -200}, {266, 400, 200}});
        for (const double x : {-50.0, 30.0, 110.0, 190.0}) {
            addEntity(map, R"("class": "forbidden")", Bounds{{x, -200, 180}, {x + 8, -190, 200}});
        }
        Designer& designer = *m_designer;
        designer.window.workspace().document.replace(map);
        designer.key(Qt::Key_F10);
        waitForSurvey();
        QCOMPARE(designer.find<QLabel>("surveyVerdict")->text(), "Can be finished, but has 1 dead end.");

        designer.showTab("Progression");
        auto* const graph = designer.find<QGraphicsView>("progressionView");
        const QList<QGraphicsItem*> items = graph->items();
        const auto label = std::ranges::find_if(items, [](QGraphicsItem* item) {
            const auto* const text = qgraphicsitem_cast<QGraphicsSimpleTextItem*>(item);
            return text != nullptr && text->text() == "needs the gold key";
        });
        QVERIFY(label != items.end());
        QTest::mouseClick(graph->viewport(), Qt::LeftButton, {},
                          graph->mapFromScene((*label)->sceneBoundingRect().center()));
        QCOMPARE(designer.document.selection(), Selection{door});
    }

    void acceptsAGroupWithAReasonAndPinsAGoal()
    {
        Designer& designer = *m_designer;
        auto* const list = designer.find<QListWidget>("findingList");
        const auto clickOn = [&](const QString& text) {
            designer.clickRow(list, list->indexFromItem(list->findItems(text, Qt::MatchContains).at(0)));
        };
        clickOn("forbidden (4)");
        QTest::keyClicks(designer.find("acceptReason"), "Decoys");
        designer.click(designer.find("acceptFinding"));
        QCOMPARE(std::ranges::count(runner().survey()->findings, "Decoys", &Finding::reason), 4);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(runner().survey()->openFindings(), 5U);

        waitForSurvey();
        clickOn("reached in");
        designer.click(designer.find("pinGoal"));
        QVERIFY(runRoute(designer.map(), designer.document.world(), 0, {}).passed());
    }
};

REGISTER_SUITE(SurveyWindowTest);

} // namespace brushwalk::test::surveyWindowSuite

#include "SurveyWindowTest.moc"
