#include "runtime/map/MapFile.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Fields.h"

#include <QTemporaryDir>

namespace brushwalk::test::firstLevelSuite {

/// One level from the first brush to the standalone runtime. Each step builds on the one before.
class FirstLevelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Designer> m_designer;
    const QTemporaryDir m_folder;
    Id m_wall = noId;
    Id m_step = noId;

private slots:
    void initTestCase() { m_designer = std::make_unique<Designer>(); }
    void cleanupTestCase() { m_designer.reset(); }

    void startsOnTheSampleAndLooksAround()
    {
        Designer& designer = *m_designer;
        designer.window.files().openSample();
        QCOMPARE(designer.map().spawns().size(), 2U);
        for (const char* name : {"Top", "Front", "Side", "Outliner", "Inspector", "Impacts"}) {
            QVERIFY2(designer.find(name)->isVisible(), name);
        }
        const CameraPose& camera = designer.window.perspectiveView().pose();
        const CameraPose before = camera;
        designer.press("3D", {0, 0, 0}, {}, Qt::RightButton);
        designer.moveBy({20, 0});
        COMPARE_NEAR(camera.yaw, before.yaw - 4, 1e-9);
        designer.release();
        designer.keyDown(Qt::Key_Q);
        QTRY_VERIFY(camera.position.y > before.position.y + 20);
        designer.keyUp(Qt::Key_Q);

        const double scale = designer.viewpoint("Top").scale;
        const Vec2 pixel = *designer.viewpoint("Top").project({300, 0, 300});
        designer.wheel("Top", {300, 0, 300}, 2);
        QVERIFY(designer.viewpoint("Top").scale > 1.5 * scale);
        QVERIFY(glm::length(*designer.viewpoint("Top").project({300, 0, 300}) - pixel) < 1);

        designer.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(designer.map().brushes().empty());
    }

    void drawsAndShapesBrushes()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_6);
        designer.drag("Top", {-370, 0, -370}, {370, 0, 370});
        QCOMPARE(designer.selected(), (Bounds{{-384, 0, -384}, {384, 64, 384}}));
        designer.drag("Front", {0, 32, 0}, {0, -32, 0});
        QCOMPARE(designer.selected().max.y, 0.0);

        designer.key(Qt::Key_Escape);
        designer.drag("3D", {-240, 0, -240}, {240, 0, -272});
        QCOMPARE(designer.selected(), (Bounds{{-256, 0, -288}, {256, 32, -224}}));
        designer.drag("3D", {0, 32, -256}, {0, 256, -256}, Qt::ShiftModifier);
        QCOMPARE(designer.selected().max.y, 256.0);
        m_wall = *designer.document.selection().begin();

        designer.key(Qt::Key_D, Qt::ControlModifier);
        designer.drag("3D", {0, 128, -224}, {0, 128, -160});
        designer.drag("Side", {0, 256, -192}, {0, 32, -192}, Qt::ShiftModifier);
        QCOMPARE(designer.selected(), (Bounds{{-256, 0, -224}, {256, 32, -160}}));
        m_step = *designer.document.selection().begin();
        designer.drag("Top", {0, 0, -192}, {0, 0, 192}, Qt::ControlModifier);
        designer.key(Qt::Key_Right);
        QCOMPARE(designer.selected().min, Vec3(-224, 0, 160));
        designer.key(Qt::Key_Delete);
        QCOMPARE(designer.map().brushes().size(), 3U);
    }

    void undoesAndRedoesAllOfIt()
    {
        Designer& designer = *m_designer;
        const std::string built = writeMap(designer.map());
        const int steps = designer.document.history().count();
        QCOMPARE(steps, 11);
        for (int step = 0; step < steps; ++step) {
            designer.key(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(designer.map().brushes().empty() && !designer.window.isWindowModified());
        for (int step = 0; step < steps; ++step) {
            designer.key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        }
        QCOMPARE(writeMap(designer.map()), built);
    }

    void ticksFlagsOnSeveralBrushes()
    {
        Designer& designer = *m_designer;
        const auto box = [&](const char* name) { return designer.find<QCheckBox>(name, "Inspector"); };
        designer.click("3D", {0, 200, -224});
        designer.click(box("window"));
        designer.click("3D", {0, 32, -192}, Qt::ControlModifier);
        QCOMPARE(box("window")->checkState(), Qt::PartiallyChecked);
        designer.click(box("detail"));
        designer.click(box("models"));
        QCOMPARE(designer.map().brush(m_wall)->contents, contents::window | contents::detail);
        QCOMPARE(designer.map().brush(m_step)->contents, contents::solid | contents::detail);
        for (const Id id : {m_wall, m_step}) {
            QCOMPARE(designer.map().brush(id)->collide, collide::meshes | collide::models);
        }
    }

    void placesNamesAndTurnsASpawn()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_P);
        designer.click("Top", {0, 0, 128});
        const auto spawn = [&] { return *designer.map().spawns().at(0); };
        QCOMPARE(spawn().origin(), Vec3(0, 0, 128));
        designer.fill(designer.find("name"), "porch 1");
        designer.fill(designer.find("yaw"), "810");
        QCOMPARE(spawn().name, std::string("porch 1"));
        QCOMPARE(spawn().yaw, 90.0);
        designer.key(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(spawn().yaw, 0.0);

        const auto figureIsRed = [&] {
            const QColor color = designer.frame().pixelColor(designer.pixelOf(spawn().origin() + Vec3{0, 110, 9}));
            return color.red() > color.green();
        };
        QVERIFY(!figureIsRed() && !designer.find("caution")->isVisible());
        designer.fill(designer.find("position")->findChildren<NumberField*>().at(1), "-8");
        QVERIFY(figureIsRed() && designer.find("caution")->isVisible());
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(spawn().origin().y, 0.0);
    }

    void editsThePlayer()
    {
        Designer& designer = *m_designer;
        designer.showTab("Player");
        designer.fill(designer.find("stepHeight"), "32");
        designer.fill(designer.find("walkSpeed"), "250,5");
        QCOMPARE(designer.find<NumberField>("walkSpeed")->text(), "250.5 units/s");
        designer.fill(designer.find("maxs")->findChildren<NumberField*>().at(1), "-5");
        QCOMPARE(designer.map().playerSettings().toJson(),
                 std::string(R"({"preset": "default", "stepHeight": 32, "walkSpeed": 250.5})"));
        VERIFY_CONTAINS(designer.find<QLabel>("caution maxs")->text(), "must be below its box maximum");
        designer.fill(designer.find("maxSlope"), "200");
        QCOMPARE(designer.map().player().maxSlope, 46.0);
        QVERIFY(designer.find("caution maxSlope")->isVisible());
        designer.click(designer.find("reset walkSpeed"));
        QCOMPARE(designer.map().player().walkSpeed, 240.0);

        designer.click(designer.find("preset"));
        QWidget* const list = designer.find<QComboBox>("preset")->view();
        QTest::keyClick(list, Qt::Key_Q);
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(designer.find<NumberField>("eyeHeight")->value(), 46.0);
        designer.click("Top", {0, 0, 128});
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(designer.map().playerSettings().preset(), std::string("default"));
    }

    void plays()
    {
        Designer& designer = *m_designer;
        const std::string before = writeMap(designer.map());
        const int steps = designer.document.history().index();
        const CameraPose camera = designer.window.perspectiveView().pose();
        designer.key(Qt::Key_F5);
        designer.waitTicks(10);
        QCOMPARE(designer.player().position, Vec3(0, 0, 128));

        designer.keyDown(Qt::Key_S, Qt::ControlModifier);
        designer.waitUntil([&] { return designer.player().velocity.z > 300; }, "a run");
        designer.keyUp(Qt::Key_S);
        designer.keyUp(Qt::Key_Control);
        designer.key(Qt::Key_R);
        designer.waitTicks(5);
        designer.key(Qt::Key_Space);
        designer.waitUntil([&] { return designer.player().motion == Motion::Jumping; }, "a jump");
        designer.waitUntil([&] { return designer.player().motion == Motion::Standing; }, "a landing");

        const QPoint pointer = QCursor::pos();
        QCursor::setPos(pointer + QPoint(50, -25));
        designer.waitUntil([&] { return designer.player().yaw != 0; }, "a turn");
        COMPARE_NEAR(designer.player().yaw, -0.1 * degreesPerRadian, 1e-9);
        COMPARE_NEAR(designer.player().pitch, 0.05 * degreesPerRadian, 1e-9);

        designer.keyDown(Qt::Key_Up);
        designer.waitUntil([&] { return designer.player().position.z < -203; }, "the wall");
        const double touched = designer.player().position.x;
        designer.waitTicks(20);
        designer.keyUp(Qt::Key_Up);
        QCOMPARE(designer.player().position.y, 32.0);
        QVERIFY(designer.player().position.x > touched + 3);

        designer.key(Qt::Key_V);
        designer.waitTicks(3);
        QVERIFY(designer.player().camera.z > designer.player().position.z + 300);
        designer.key(Qt::Key_Delete);
        designer.key(Qt::Key_Escape);
        QTRY_VERIFY(designer.window.playMode().game() == nullptr);
        QCOMPARE(writeMap(designer.map()), before);
        QCOMPARE(designer.document.history().index(), steps);
        QCOMPARE(designer.window.perspectiveView().pose(), camera);
    }

    void inspectsTheImpacts()
    {
        Designer& designer = *m_designer;
        auto* const list = designer.find<QAbstractItemView>("impactList");
        const QAbstractItemModel& rows = *list->model();
        const auto cells = [&](int row) {
            QStringList texts;
            for (const int column :
                 {ImpactModel::Hit, ImpactModel::Face, ImpactModel::Content, ImpactModel::Reaction}) {
                texts.append(rows.index(row, column).data().toString());
            }
            return texts.join('|');
        };
        QCOMPARE(rows.rowCount(), 3);
        QCOMPARE(cells(0), "1|3|solid|land");
        QCOMPARE(cells(1), QString("%1|5|solid, detail|step").arg(m_step));
        QCOMPARE(cells(2), QString("%1|5|window, detail|slide").arg(m_wall));

        const auto wallRedness = [&] { return designer.frame().pixelColor(designer.pixelOf({-200, 200, -224})).red(); };
        const int lit = wallRedness();
        designer.clickRow(list, rows.index(2, 0));
        QCOMPARE(designer.document.selection(), Selection{m_wall});
        designer.clickRow(list, rows.index(1, 0));
        QCOMPARE(designer.document.selection(), Selection{m_step});
        designer.click(designer.find("clearImpacts"));
        QVERIFY(wallRedness() < lit - 30);
    }

    void savesReopensAndExports()
    {
        Designer& designer = *m_designer;
        const std::string built = writeMap(designer.map());
        QCOMPARE(designer.answer(Qt::Key_S, Qt::ControlModifier, {m_folder.filePath("first")}), QStringList());
        QVERIFY(!designer.window.isWindowModified());
        designer.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(designer.map().brushes().empty());
        designer.open(m_folder.filePath("first.bwmap"));
        QCOMPARE(writeMap(designer.map()), built);
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(designer.answer(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier, {m_folder.filePath("game")}),
                     QStringList());
            QCOMPARE(readFile(m_folder.filePath("game/map.bwmap")).toStdString(), built);
        }
    }

    void theWalkEndsAlikeInEditorCommandLineAndRuntime()
    {
        Designer& designer = *m_designer;
        PlayMode& play = designer.window.playMode();
        const QString hash = QString::fromStdString(play.lastState().hash());
        const QString walk = m_folder.filePath("first.walk");
        QCOMPARE(designer.answer(Qt::Key_F6, Qt::ShiftModifier, {walk}), QStringList());

        const Outcome commandLine = cli({"walk", m_folder.filePath("first.bwmap"), walk, "--json"});
        QCOMPARE(commandLine.lines().at(0)["hash"], hash);
        const Outcome runtime = run(programPath("brushwalk-play"), {m_folder.filePath("game"), "--replay", walk});
        QCOMPARE(runtime.code, 0);
        QCOMPARE(runtime.output, commandLine.output);

        designer.answer(Qt::Key_F6, {}, {walk});
        QVERIFY(play.game() != nullptr);
        designer.waitUntil([&] { return play.game() == nullptr; }, "the replay");
        QCOMPARE(play.lastState().hash(), hash.toStdString());
    }
};

REGISTER_SUITE(FirstLevelTest);

} // namespace brushwalk::test::firstLevelSuite

#include "FirstLevelTest.moc"
