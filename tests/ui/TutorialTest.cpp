#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "editor/document/TerrainEdits.h"
#include "runtime/map/MapFile.h"
#include "tests/support/Editing.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/help/Samples.h"
#include "ui/widgets/Fields.h"

#include <QDir>
#include <QLineEdit>
#include <QScreen>
#include <QStatusBar>
#include <QTemporaryDir>

namespace brushwalk::test::tutorialSuite {

/// Follows docs/tutorial.md step by step. With BRUSHWALK_SCREENSHOTS naming the project's folder, it
/// saves the pictures of the manual and of the welcome page there.
class TutorialTest : public QObject {
    Q_OBJECT

    std::optional<Designer> m_designer;
    const QTemporaryDir m_folder;

    static bool savesPictures() { return !qEnvironmentVariableIsEmpty("BRUSHWALK_SCREENSHOTS"); }
    static void save(const QImage& image, const QString& name)
    {
        QVERIFY(!savesPictures() ||
                image.save(QDir(qEnvironmentVariable("BRUSHWALK_SCREENSHOTS")).filePath(name + ".jpg"), nullptr, 85));
    }

    void picture(const QString& name)
    {
        if (savesPictures()) {
            m_designer->frame();
            QTest::qWait(500);
            const QRect area = m_designer->window.geometry();
            save(m_designer->window.screen()->grabWindow(0, area.x(), area.y(), area.width(), area.height()).toImage(),
                 "docs/images/" + name);
        }
    }

    void clickRow(const QString& listName, const QString& text)
    {
        auto* const list = m_designer->find<QAbstractItemView>(listName);
        const QAbstractItemModel& rows = *list->model();
        const QModelIndexList found = rows.match(rows.index(0, 0), Qt::DisplayRole, text);
        QVERIFY2(!found.isEmpty(), qPrintable(text));
        m_designer->clickRow(list, found.front());
    }

    void dress(const QString& material)
    {
        clickRow("materialList", material);
        const Brush& brush = *m_designer->map().brush(*m_designer->document.selection().begin());
        QCOMPARE(brush.shape.faces().front().material, material.toStdString());
        m_designer->key(Qt::Key_Escape);
    }

    void setHeight(const QString& text)
    {
        m_designer->showTab("Inspector");
        m_designer->fill(m_designer->find("size", "Inspector")->findChildren<NumberField*>().at(1), text);
    }

    std::size_t findingCount()
    {
        const Survey* const survey = m_designer->window.workspace().session.survey.survey();
        return survey != nullptr ? survey->findings.size() : 0;
    }

    void openSample(const QString& name)
    {
        m_designer->find<QAction>(name)->trigger();
        QCOMPARE(m_designer->document.path().stem().string(), name.toStdString());
    }

private slots:
    void initTestCase() { m_designer.emplace("buildLayout"); }
    void cleanupTestCase() { m_designer.reset(); }

    void aFirstLevelIsBuilt()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_N, Qt::ControlModifier);
        designer.key(Qt::Key_6);
        designer.drag("Top", {-370, 0, -370}, {370, 0, 370});
        designer.drag("Front", {0, 32, 0}, {0, -32, 0});
        dress("tiles");
        designer.drag("3D", {-300, 0, -300}, {300, 0, -330});
        designer.drag("3D", {0, 32, -320}, {0, 256, -320}, Qt::ShiftModifier);
        dress("brick");
        designer.drag("3D", {-140, 0, -270}, {140, 0, -140});
        setHeight("44");
        dress("wood");
        designer.key(Qt::Key_P);
        designer.click("Top", {0, 0, 128});
        designer.showTab("Look");
        designer.fill(designer.find("sunColor")->findChild<QLineEdit*>(), "#ffd9a0");
        QCOMPARE(designer.map().brushes().size(), 3U);
        QCOMPARE(designer.map().spawns().size(), 1U);
        QVERIFY(designer.map().look().sun.has_value());
        picture("tutorial-level");
    }

    void itsStepIsFoundAndMended()
    {
        Designer& designer = *m_designer;
        designer.window.perspectiveView().takeKeyboard();
        designer.key(Qt::Key_F5);
        designer.waitTicks(2);
        designer.keyDown(Qt::Key_W);
        designer.waitUntil([&] { return designer.player().position.z < -107; }, "the step");
        designer.waitTicks(10);
        designer.keyUp(Qt::Key_W);
        designer.key(Qt::Key_F7);
        QTRY_COMPARE(designer.window.playMode().phase(), PlayMode::Phase::Paused);
        auto* const list = designer.find<QAbstractItemView>("impactList");
        const QModelIndex last = list->model()->index(list->model()->rowCount() - 1, ImpactModel::Why);
        QCOMPARE(last.data().toString(), "step is 44 high; the limit is 41");
        designer.clickRow(list, last);
        designer.key(Qt::Key_F4);
        designer.showTab("Inspector");
        picture("tutorial-impact");

        setHeight("40");
        designer.key(Qt::Key_F7, Qt::ControlModifier);
        QTRY_COMPARE(designer.window.playMode().phase(), PlayMode::Phase::Playing);
        designer.keyDown(Qt::Key_W);
        designer.waitUntil([&] { return designer.player().position.y == 40; }, "the top of the step");
        designer.keyUp(Qt::Key_W);
        designer.key(Qt::Key_Escape);
        QTRY_COMPARE(designer.window.playMode().phase(), PlayMode::Phase::Stopped);
        QCOMPARE(designer.answer(Qt::Key_S, Qt::ControlModifier, {m_folder.filePath("first")}), QStringList());
        QCOMPARE(cli({"check", m_folder.filePath("first.bwmap")}).code, 0);
    }

    void theTenFaultsAreSurveyed()
    {
        Designer& designer = *m_designer;
        openSample("faults");
        designer.key(Qt::Key_F10);
        designer.waitUntil([&] { return findingCount() == 6; }, "the findings");
        clickRow("findingList", "trap");
        picture("tutorial-survey");
        designer.click(designer.find("watchFinding"));
        QCOMPARE(designer.window.playMode().phase(), PlayMode::Phase::Watching);
        designer.key(Qt::Key_F7);
        QTRY_COMPARE(designer.window.playMode().phase(), PlayMode::Phase::Paused);

        clickRow("findingList", "badSpawn");
        QCOMPARE(designer.document.selection(), Selection{116});
        const Vec3 eye = designer.window.perspectiveView().pose().position;
        QVERIFY(designer.document.world().sweep({eye, eye - worldUp * 2000.0}).hit);
        designer.key(Qt::Key_Escape);
        QCOMPARE(designer.window.playMode().phase(), PlayMode::Phase::Paused);
        designer.key(Qt::Key_Escape);
        QCOMPARE(designer.window.playMode().phase(), PlayMode::Phase::Stopped);
    }

    void aFindingIsSelectedFromAnyBayAndStaysChosen()
    {
        Designer& designer = *m_designer;
        Document& document = designer.window.workspace().document;
        auto* const list = designer.find<QListWidget>("findingList");
        openGroup(document, 73);
        clickRow("findingList", "unreachable");
        QCOMPARE(document.selection(), Selection{106});
        clickRow("findingList", "trap");
        QCOMPARE(document.selection(), Selection{});

        document.select({79});
        VERIFY_OK(moveSelection(document, {-64, 0, 0}));
        document.select({78});
        VERIFY_OK(duplicateSelection(document, {272, 0, 0}));
        designer.waitUntil([&] { return findingCount() == 5; }, "the hole to go");
        QVERIFY(list->currentItem()->text().startsWith("trap"));
        designer.answer(Qt::Key_N, Qt::ControlModifier, {"Discard|without"});
    }

    void aGameIsHandedOver()
    {
        Designer& designer = *m_designer;
        const auto press = [&](const char* button) { return [&, button] { designer.click(designer.find(button)); }; };
        designer.open(m_folder.filePath("first.bwmap"));
        designer.answer([&] { designer.find<QAction>("newProject")->trigger(); },
                        {m_folder.filePath("My Game"), "Yes"});
        QCOMPARE(designer.document.path().string(), m_folder.filePath("My Game/maps/first.bwmap").toStdString());

        designer.key(Qt::Key_Escape);
        VERIFY_OK(designer.window.workspace().commands.run({"togglePlacing", {"goal"}}));
        designer.click("Top", {0, 0, -200});
        designer.answer(press("addLevelButton"), {"level2.bwmap"});
        const LevelRunner& levels = designer.window.workspace().session.levels;
        designer.waitUntil([&] { return levels.rows().size() == 2; }, "the second level");
        designer.click(designer.find("linkExit"));
        designer.key(Qt::Key_S, Qt::ControlModifier);
        designer.waitUntil([&] { return !levels.isBusy(); }, "the verdicts");
        QVERIFY(levels.faults().empty());
        QVERIFY(levels.rows().front().verdict->headline.starts_with("Can always be finished"));
        QCOMPARE(levels.rows().front().verdict->survey, Verdict::Faulty);
        QVERIFY(levels.rows().back().verdict->isProvedFine());
        designer.window.statusBar()->clearMessage();
        picture("project");

        QCOMPARE(designer.answer(press("exportGameButton"), {"", m_folder.filePath("My Game-game")}), QStringList());
        QCOMPARE(run(m_folder.filePath("My Game-game/play"), {"--screenshot", m_folder.filePath("game.png")}).code, 0);
    }

    void theMonasteryOpensOnItsBuildingsAndHasLayers()
    {
        Designer& designer = *m_designer;
        openSample("monastery");
        const Viewpoint top = designer.viewpoint("Top");
        QCOMPARE_LT(top.size.y / top.scale, designer.map().bounds().size().z / 2);
        designer.showTab("Layers");
        QVERIFY(std::ranges::count_if(designer.map().entities(),
                                      [](const auto& entry) { return entry.second->isLayer(); }) > 2);
        emit designer.window.workspace().frameRequested({{-1800, -400, -2400}, {1800, 1600, 2200}});
        designer.window.perspectiveView().setPose({{-1500, 420, 1900}, -42, 2});
        picture("monastery");
        designer.showTab("Outliner");
        designer.key(Qt::Key_C, Qt::ShiftModifier);
        picture("views");
        designer.key(Qt::Key_C, Qt::ShiftModifier);
    }

    void theMainPagesOfTheManualHaveTheirSubjectsInTheSamples()
    {
        Designer& designer = *m_designer;
        Workspace& workspace = designer.window.workspace();
        const auto selectAndFrame = [&](const CommandCall& call) {
            VERIFY_OK(workspace.commands.run(call));
            QVERIFY(!designer.document.selection().empty());
            workspace.document.select({*designer.document.selection().begin()});
            emit workspace.frameRequested(designer.selected().grown(64));
        };
        designer.showTab("Look");
        const CameraPose outside = designer.window.perspectiveView().pose();
        designer.window.perspectiveView().setPose({{110, 200, -1270}, 10, 8});
        picture("look");
        designer.window.perspectiveView().setPose(outside);
        designer.key(Qt::Key_F10);
        designer.waitUntil([&] { return designer.find<QLabel>("surveyVerdict")->text() == "Can always be finished."; },
                           "the verdict");
        designer.showTab("Progression");
        picture("survey");
        designer.showTab("Impacts");

        openSample("gym");
        designer.showTab("Player");
        picture("player");
        designer.showTab("Inspector");
        designer.showTab("Entities");
        selectAndFrame({"selectByClass", {"door"}});
        designer.window.perspectiveView().setPose({designer.selected().center() + Vec3{420, 190, 260}, 58, -12});
        picture("entities");
        selectAndFrame({"selectByClass", {"counter"}});
        emit workspace.frameRequested(designer.selected().grown(420));
        designer.window.perspectiveView().setPose({designer.selected().center() + Vec3{-520, 60, 0}, -90, -10});
        picture("logic");

        openSample("courtyard");
        designer.showTab("Materials");
        selectAndFrame({"selectByMaterial", {"wood"}});
        VERIFY_OK(workspace.commands.run({"fourPanes"}));
        VERIFY_OK(workspace.commands.run({"toggleTool", {"vertex"}}));
        picture("modelling");
        VERIFY_OK(workspace.commands.run({"toggleTool", {"vertex"}}));
        VERIFY_OK(workspace.commands.run({"onePane"}));
        designer.frame();
        designer.click("3D", designer.selected().center(), Qt::ShiftModifier);
        QCOMPARE(designer.document.focus().faces.size(), 1U);
        picture("texturing");
        VERIFY_OK(workspace.commands.run({"fourPanes"}));
    }

    void aLandscapeIsSculpted()
    {
        using enum TerrainOptions::Mode;
        Designer& designer = *m_designer;
        Workspace& workspace = designer.window.workspace();
        workspace.document.replace(mapFrom(R"("look": {"sun": {"yaw": 70, "pitch": 35}})"));
        VERIFY_OK(addTerrain(workspace.document, {{-768, 0, -768}}, {48, 48}, "grass"));
        emit workspace.frameRequested(designer.map().bounds());
        designer.window.perspectiveView().setPose({{-150, 620, 1150}, -8, -29});
        designer.key(Qt::Key_Y);
        workspace.tools.setMaterial("sand");
        const auto stroke = [&](const TerrainOptions& options, std::initializer_list<Vec3> way) {
            workspace.tools.setTerrain(options);
            designer.press("Top", *way.begin());
            std::ranges::for_each(way, [&](const Vec3& point) { designer.moveTo(point); });
            designer.release();
        };
        stroke({Raise, 400, 0.8}, {{-600, 0, 200}, {-450, 0, -450}, {100, 0, -550}, {550, 0, -350}});
        stroke({Raise, 200, 1}, {{500, 0, -300}, {330, 0, -50}, {480, 0, 20}, {330, 0, -100}});
        stroke({Hole, 70}, {{300, 0, 420}, {360, 0, 400}});
        stroke({Paint, 90, 1}, {{0, 0, 740}, {-120, 0, 300}, {0, 0, -100}, {-150, 0, -500}});
        workspace.tools.setTerrain({});
        designer.moveTo({-330, 0, 330});
        QCOMPARE(designer.document.history().index(), 5);
        picture("terrain");
        designer.key(Qt::Key_Y);
        for (int step = 0; step < 5; ++step) {
            designer.key(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(designer.map().patches().empty() && !designer.document.isModified());
    }

    void everySampleShowsSomethingFromItsSpawn()
    {
        Designer& designer = *m_designer;
        for (const Sample& sample : samples()) {
            openSample(sample.name);
            designer.key(Qt::Key_F5);
            designer.waitTicks(2);
            designer.window.playMode().freeze();
            // Above the HUD.
            const QImage frame = designer.frame();
            const int height = frame.height() - 100;
            const QImage card = frame.copy((frame.width() - height * 16 / 9) / 2, 0, height * 16 / 9, height)
                                    .scaled(384, 216, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            QCOMPARE_GT(card.convertToFormat(QImage::Format_Indexed8).colorCount(), 20);
            save(card, QString("ui/help/pictures/") + sample.name);
            designer.window.playMode().stop();
        }
    }
};

REGISTER_SUITE(TutorialTest);

} // namespace brushwalk::test::tutorialSuite

#include "TutorialTest.moc"
