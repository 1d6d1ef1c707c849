#include "editor/document/MaterialEdits.h"
#include "editor/session/EditorSettings.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/materials/MaterialModel.h"
#include "ui/materials/NameLines.h"
#include "ui/materials/UvView.h"

#include <QAction>
#include <QDir>
#include <QListView>
#include <QScrollArea>
#include <QTabBar>
#include <QTemporaryDir>

namespace brushwalk::test::texturingWindowSuite {

/// The Materials dock, the face inspector and the texture keys, through input events.
class TexturingWindowTest : public QObject {
    Q_OBJECT

    static constexpr Id boxId = 2;
    static constexpr FaceRef topFace{boxId, 3};
    static constexpr FaceRef frontFace{boxId, 5};
    std::unique_ptr<Designer> m_designer;

    const Face& face(const FaceRef& which) const { return faceAt(m_designer->map(), which); }
    QListView* list() const { return m_designer->find<QListView>("materialList"); }
    QStringList listed() const
    {
        QStringList names;
        for (int row = 0; row < list()->model()->rowCount(); ++row) {
            names.append(list()->model()->index(row, 0).data().toString());
        }
        return names;
    }
    void clickMaterial(const QString& name)
    {
        m_designer->fill(m_designer->find("materialSearch"), name);
        m_designer->clickRow(list(), list()->model()->index(static_cast<int>(listed().indexOf(name)), 0));
    }
    QString shown(const char* name) const { return m_designer->find<QAbstractSpinBox>(name)->text(); }

private slots:
    void init()
    {
        m_designer = std::make_unique<Designer>();
        Map map;
        addBox(map, {-384, -32, -384}, {384, 0, 384});
        addBox(map, Vec3{0}, Vec3{128});
        m_designer->window.workspace().document.replace(map);
        m_designer->key(Qt::Key_U, Qt::ControlModifier);
    }

    void cleanup()
    {
        m_designer.reset();
        EditorSettings().clear();
    }

    void theUvEditorSlidesScalesAndTurns()
    {
        Designer& designer = *m_designer;
        auto* const view = designer.find<UvView>("uvView");
        designer.click("3D", {64, 64, 128}, Qt::ShiftModifier);
        QVERIFY(!view->isVisible());
        clickMaterial("brick");
        designer.find<QAction>("uvEditor")->trigger();
        designer.choose(designer.find<QComboBox>("uvGuides"), "quarters");
        view->repaint();
        QWindow* const window = designer.window.windowHandle();
        const auto inWindow = [&](const QPointF& pixel) { return view->mapTo(&designer.window, pixel.toPoint()); };
        const auto drag = [&](const QPointF& from, const QPointF& to, bool isCancelled = false) {
            QTest::mousePress(window, Qt::LeftButton, {}, inWindow(from));
            QTest::mouseMove(window, inWindow(to));
            if (isCancelled) {
                designer.key(Qt::Key_Escape);
            }
            QTest::mouseRelease(window, Qt::LeftButton, {}, inWindow(to));
        };
        const int steps = designer.document.history().index();
        drag(view->pixelOf({64, -64}), view->pixelOf({94, -64}), true);
        QCOMPARE(shown("offsetU"), "0");
        drag(view->pixelOf({128, -64}), view->pixelOf({66, -64}));
        QCOMPARE(shown("scaleU"), "2");
        drag(view->pixelOf({32, -64}), view->pixelOf({62, -64}));
        QCOMPARE(shown("offsetU"), "32");
        drag(view->knob(), view->pixelOf({120, -66}));
        QCOMPARE(shown("turn"), "90");
        QCOMPARE(designer.document.history().index(), steps + 3);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(shown("turn"), "0");
    }

    void namesAreShownWholeWithTheFoldersThatTellThemApart()
    {
        const QTemporaryDir folder;
        const QString longName = "zz_metal_panel_rusty_01_large_a_with_rivets";
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        for (const QString& name : {QString("base/zz_door"), QString("gothic/zz_door"), "base/" + longName}) {
            QVERIFY(QDir(folder.path()).mkpath(name.section('/', 0, 0)) && image.save(folder.filePath(name + ".png")));
        }
        addTextureSource(m_designer->window.workspace().document, folder.path().toStdString());
        m_designer->fill(m_designer->find("materialSearch"), "zz_");
        const auto& model = *static_cast<const MaterialModel*>(list()->model());
        QStringList labels;
        for (int row = 0; row < model.rowCount(); ++row) {
            labels.append(model.rowAt(model.index(row)).label);
        }
        QCOMPARE(labels, (QStringList{"base/zz_door", longName, "gothic/zz_door"}));
        QVERIFY(list()->visualRect(model.index(1)).height() > list()->visualRect(model.index(0)).height());
        const QStringList lines = nameLines(longName, list()->fontMetrics(), 70);
        QCOMPARE(lines.join(""), longName);
        for (const QString& line : lines) {
            QVERIFY(list()->fontMetrics().horizontalAdvance(line) <= 72);
        }
    }

    void aFaceIsDressedAlignedAndCopied()
    {
        Designer& designer = *m_designer;
        designer.click("3D", {64, 64, 128}, Qt::ShiftModifier);
        QVERIFY(!designer.find("offsetU")->isEnabled());
        clickMaterial("brick");
        QCOMPARE(face(frontFace).material, "brick");
        designer.fill(designer.find("scaleU"), "0.5");
        designer.click("3D", {64, 64, 128}, Qt::ShiftModifier);
        designer.key(Qt::Key_Right);
        designer.key(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(shown("offsetU"), "-32");
        QCOMPARE(shown("offsetV"), "1");
        designer.key(Qt::Key_PageUp, Qt::ShiftModifier);
        QCOMPARE(shown("turn"), "-90");
        designer.click(designer.find("reset", "faceInspector"));
        QVERIFY(!face(frontFace).alignment);
        designer.fill(designer.find("repeatsU"), "4");
        designer.click(designer.find("fit", "faceInspector"));
        QCOMPARE(shown("scaleU"), "0.25");

        designer.click("3D", {64, 128, 64}, Qt::AltModifier);
        QCOMPARE(face(topFace).alignment.value().scale.x, 0.25);
        designer.fill(designer.find("scaleU"), "0");
        QCOMPARE(shown("scaleU"), "0.25");
        designer.fill(designer.find("scaleU"), "2");
        designer.click("3D", {64, 128, 64}, Qt::ShiftModifier | Qt::ControlModifier);
        QCOMPARE(shown("scaleU"), "");
        QCOMPARE(shown("scaleV"), "1");
        designer.fill(designer.find("scaleU"), "3");
        QCOMPARE(face(topFace).alignment->scale.x, 3.0);
        QCOMPARE(face(frontFace).alignment->scale.x, 3.0);
        designer.choose(designer.find<QComboBox>("surface"), "sky");
        QCOMPARE(face(topFace).surface, Surface::Sky);
    }

    void theLocksHaveKeys()
    {
        Designer& designer = *m_designer;
        designer.click("Top", {64, 0, 64});
        clickMaterial("wood");
        designer.click("Top", {64, 0, 64});
        designer.key(Qt::Key_Right);
        QCOMPARE(face(topFace).alignment.value().offset.x, -16.0);
        designer.key(Qt::Key_U, Qt::ShiftModifier);
        designer.key(Qt::Key_Right);
        QCOMPARE(face(topFace).alignment.value().offset.x, -16.0);
        QVERIFY(!designer.find<QAction>("textureLock")->isChecked());
        designer.key(Qt::Key_U);
        QVERIFY(designer.window.workspace().tools.bench().locks.uv);
    }

    void missingMaterialsAreListedAndReplaced()
    {
        Designer& designer = *m_designer;
        designer.click("Top", {64, 0, 64});
        designer.fill(designer.find("brushMaterial"), "qqq");
        designer.click(designer.find("materialsInUse"), QPoint(8, 8));
        QTRY_COMPARE(listed(), QStringList({"qqq", "none"}));
        designer.answer(Qt::Key_H, Qt::ControlModifier, {"zzz"});
        QTRY_COMPARE(listed(), QStringList({"zzz", "none"}));
    }

    void aFolderIsAddedAndRemoved()
    {
        Designer& designer = *m_designer;
        const QTemporaryDir folder;
        QImage image(32, 16, QImage::Format_RGB32);
        image.fill(Qt::magenta);
        QVERIFY(image.save(folder.filePath("plum.png")));
        designer.answer([&] { designer.find<QAction>("addTextureFolder")->trigger(); }, {folder.path()});
        QTRY_VERIFY(listed().contains("plum"));
        designer.choose(designer.find<QComboBox>("materialSources"), QDir(folder.path()).dirName() + " (1)");
        QCOMPARE(listed(), QStringList{"plum"});
        const QPoint middle = list()->visualRect(list()->model()->index(0, 0)).center();
        QTRY_COMPARE(list()->viewport()->grab().toImage().pixelColor(middle), QColor(Qt::magenta));
        designer.click(designer.find("removeSource"));
        QTRY_VERIFY(listed().contains("brick") && !listed().contains("plum"));
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY(listed().contains("plum"));
    }

    void aShortInspectorShowsTheUvEditorOrTheFieldsWhole()
    {
        Designer& designer = *m_designer;
        designer.click("3D", {64, 64, 128}, Qt::ShiftModifier);
        clickMaterial("brick");
        const auto isWhole = [&](const char* name) {
            return designer.find(name)->visibleRegion().boundingRect() == designer.find(name)->rect();
        };
        auto* const area = designer.find("Inspector")->findChild<QScrollArea*>();
        // As in the Build layout at 1366 by 768.
        area->setFixedHeight(280);
        QTRY_VERIFY(isWhole("asOne") && !designer.find("uvView")->isVisible());
        auto* const pages = designer.find<QTabBar>("facePages");
        designer.click(pages, pages->tabRect(1).center());
        QTRY_VERIFY(isWhole("uvView") && isWhole("uvGuides") && designer.find("uvView")->height() >= 200);
        area->setFixedHeight(560);
        QTRY_VERIFY(!pages->isVisible() && isWhole("asOne") && isWhole("uvView"));
    }
};

REGISTER_SUITE(TexturingWindowTest);

} // namespace brushwalk::test::texturingWindowSuite

#include "TexturingWindowTest.moc"
