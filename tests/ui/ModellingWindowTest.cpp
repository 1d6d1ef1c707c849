#include "editor/session/EditorSettings.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Fields.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QKeySequenceEdit>
#include <QListView>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace brushwalk::test::modellingWindowSuite {

/// Each modelling tool and each part of the shell, through input events.
class ModellingWindowTest : public QObject {
    Q_OBJECT

    static constexpr double cube = 128 * 128 * 128;
    static constexpr Id boxId = 2;
    std::unique_ptr<Designer> m_designer;

    double volume() const { return volumeOf(m_designer->map(), m_designer->document.selection()); }

private slots:
    void init()
    {
        m_designer = std::make_unique<Designer>();
        Map map;
        addBox(map, {-384, -32, -384}, {384, 0, 384});
        addBox(map, Vec3{0}, Vec3{128});
        m_designer->window.workspace().document.replace(map);
        new QAbstractItemModelTester(m_designer->find<QTreeView>("outlinerTree")->model(), &m_designer->window);
        m_designer->key(Qt::Key_6);
        m_designer->key(Qt::Key_U, Qt::ControlModifier);
        m_designer->click("Top", {64, 0, 64});
    }

    void cleanup()
    {
        m_designer.reset();
        EditorSettings().clear();
    }

    void hullAndClip()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_C);
        designer.drag("Top", {0, 0, 0}, {128, 0, 128});
        designer.key(Qt::Key_Return, Qt::ControlModifier);
        designer.key(Qt::Key_Return);
        QCOMPARE(designer.document.selection().size(), 2U);
        QCOMPARE(volume(), cube);
        designer.key(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(designer.selected(), (Bounds{Vec3{0}, Vec3{128}}));

        designer.key(Qt::Key_B);
        for (const Vec3& point : {Vec3{-256, 0, 0}, Vec3{-128, 0, 0}, Vec3{-256, 0, 128}, Vec3{64, 128, 64}}) {
            designer.click("3D", point);
        }
        designer.key(Qt::Key_Return);
        QCOMPARE(volume(), cube / 6);
    }

    void handles()
    {
        Designer& designer = *m_designer;
        for (const Qt::Key tool : {Qt::Key_V, Qt::Key_E}) {
            designer.key(tool);
            designer.drag("Front", {128, 128, 0}, {128, 64, 0});
            QCOMPARE(volume(), cube * 3 / 4);
            designer.key(Qt::Key_Z, Qt::ControlModifier);
        }
        designer.key(Qt::Key_F);
        designer.drag("Front", {64, 128, 0}, {64, 192, 0});
        QCOMPARE(volume(), cube * 3 / 2);
        designer.key(Qt::Key_T);
        designer.drag("Top", {128, 0, 64}, {256, 0, 64});
        QCOMPARE(volume(), cube * 3);
        designer.key(Qt::Key_G);
        designer.drag("Front", {128, 192, 0}, {192, 192, 0});
        QCOMPARE(designer.selected().max.x, 320.0);
        designer.key(Qt::Key_R);
        const double radius = 80 / designer.viewpoint("Top").scale;
        designer.drag("Top", {160 - radius, 0, 64}, {160, 0, 64 - radius});
        QCOMPARE(designer.selected().size(), Vec3(128, 192, 320));
        designer.key(Qt::Key_L);
        designer.drag("Top", {-320, 0, 0}, {-128, 0, 0});
        VERIFY_CONTAINS(designer.find<QLabel>("hint")->text(), "can be walked");
    }

    void typedValuesAndKeys()
    {
        Designer& designer = *m_designer;
        designer.fill(designer.find("size")->findChild<NumberField*>(), "256");
        QCOMPARE(designer.selected(), (Bounds{Vec3{0}, {256, 128, 128}}));
        designer.click("Top", {64, 0, 64});
        designer.key(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(designer.selected().size(), Vec3(128, 128, 256));
        designer.key(Qt::Key_R);
        designer.fill(designer.find("angle"), "90");
        designer.click(designer.find("turnNow"));
        QCOMPARE(designer.selected().size(), Vec3(256, 128, 128));
        designer.click("Top", {64, 0, 64});
        designer.key(Qt::Key_K, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(volume(), 2 * cube - 192 * 64 * 64);
    }

    void groupsLayersAndHistory()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_G, Qt::ControlModifier);
        const Id group = *designer.document.selection().begin();
        for (const char* view : {"Top", "3D"}) {
            designer.doubleClick(view, {64, 128, 64});
            QCOMPARE(designer.document.focus().openGroup, group);
            designer.doubleClick(view, {-200, 0, 64});
            QCOMPARE(designer.document.focus().openGroup, noId);
        }
        designer.showTab("Layers");
        designer.click(designer.find("addLayer"));
        designer.click(designer.find("moveHere"));
        auto* const layers = designer.find<QTreeWidget>("layerList");
        designer.click(layers->viewport(), layers->visualRect(layers->model()->index(1, 1)).topLeft() + QPoint(8, 8));
        QCOMPARE(designer.document.presenceOf(boxId), Presence::Hidden);
        designer.showTab("History");
        auto* const history = designer.find<QListView>("historyList");
        designer.clickRow(history, history->model()->index(0, 0));
        QVERIFY(designer.map().entities().empty());
    }

    void hiddenBrushesLeaveTheViewButNotTheGame()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_Escape);
        designer.moveTo({-300, 0, -300});
        const QPoint pixel = designer.pixelOf({48, 112, 128});
        const QColor shown = designer.frame().pixelColor(pixel);
        designer.click("Top", {64, 0, 64});
        designer.key(Qt::Key_I, Qt::ControlModifier | Qt::AltModifier);
        QVERIFY(designer.frame().pixelColor(pixel) != shown);
        QVERIFY(!Body(designer.document.world(), designer.map().player()).fitsAt({64, 8, 64}));
        designer.key(Qt::Key_I, Qt::ControlModifier | Qt::ShiftModifier);
        designer.moveTo({-300, 0, -300});
        QCOMPARE(designer.frame().pixelColor(pixel), shown);
    }

    void drillSearchAndFaces()
    {
        Designer& designer = *m_designer;
        designer.wheel("3D", {64, 32, 128}, 1, Qt::ControlModifier);
        QCOMPARE(designer.document.selection(), Selection{1});
        designer.fill(designer.find("outlinerSearch"), "brush 2");
        QCOMPARE(designer.document.selection(), Selection{boxId});
        designer.click("3D", {64, 64, 128}, Qt::ShiftModifier);
        designer.fill(designer.find("material"), "brick");
        QCOMPARE(std::ranges::count(designer.map().brush(boxId)->shape.faces(), "brick", &Face::material), 1);
    }

    void clipboardPrefabsAndPalette()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_C, Qt::ControlModifier);
        designer.moveTo({-256, 0, -256});
        designer.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(horizontal(designer.selected().center()), Vec3(-256, 0, -256));
        designer.drop("3D", {-192, 0, 192}, designer.find<QListView>("entityPalette"), 0);
        QCOMPARE(designer.map().entities().size(), 1U);
        designer.click("Top", {64, 0, 64});
        designer.showTab("Prefabs");
        designer.answer([&] { designer.click(designer.find("savePrefab")); }, {"crate", "No"});
        designer.drop("3D", {256, 0, 192}, designer.find<QListView>("prefabList"), 0);
        QCOMPARE(designer.selected(), (Bounds{{192, 0, 128}, {320, 128, 256}}));
        QVERIFY(designer.map().entity(*designer.document.selection().begin())->isInstance());
    }

    void commandsAreFoundAndRebound()
    {
        Designer& designer = *m_designer;
        designer.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        designer.typeInDialog("hollow");
        QCOMPARE(designer.document.selection().size(), 6U);
        designer.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        designer.typeInDialog("shortcuts");
        QWidget* const dialog = designer.typeInDialog("ruler", false);
        QTest::keyClick(dialog->findChild<QKeySequenceEdit*>(), Qt::Key_C);
        dialog->close();

        m_designer = nullptr;
        m_designer = std::make_unique<Designer>();
        m_designer->key(Qt::Key_C);
        QCOMPARE(m_designer->window.workspace().tools.kind(), ToolKind::Ruler);
        // The key of V on a Russian keyboard.
        QKeyEvent cyrillic(QEvent::KeyPress, 0x41C, {}, 55, 0, 0);
        QCoreApplication::sendEvent(m_designer->find("Top"), &cyrillic);
        QCOMPARE(m_designer->window.workspace().tools.kind(), ToolKind::Vertex);
    }

    void layoutAndRecentFilesAreRemembered()
    {
        const QTemporaryDir folder;
        m_designer->answer(Qt::Key_S, Qt::ControlModifier, {folder.filePath("a.bwmap")});
        m_designer->key(Qt::Key_2, Qt::ControlModifier);
        m_designer = nullptr;
        m_designer = std::make_unique<Designer>();
        QCOMPARE(MapFiles::recent(), QStringList{folder.filePath("a.bwmap")});
        QVERIFY(m_designer->find("Top")->isVisible() && !m_designer->find("Front")->isVisible());
        m_designer->key(Qt::Key_Space);
        QVERIFY(!m_designer->find("Top")->isVisible() && m_designer->find("Front")->isVisible());
    }

    void escapeClosesAListAndNoMore()
    {
        auto* const list = m_designer->find<QComboBox>("class");
        m_designer->click(list);
        QTRY_VERIFY(list->view()->isVisible());
        m_designer->key(Qt::Key_Escape);
        QTRY_VERIFY(!list->view()->isVisible());
        QCOMPARE(m_designer->document.selection(), Selection{boxId});
    }
};

REGISTER_SUITE(ModellingWindowTest);

} // namespace brushwalk::test::modellingWindowSuite

#include "ModellingWindowTest.moc"
