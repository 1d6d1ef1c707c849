#include "editor/document/MaterialEdits.h"
#include "editor/session/EditorSettings.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QDir>
#include <QListView>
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
};

REGISTER_SUITE(TexturingWindowTest);

} // namespace brushwalk::test::texturingWindowSuite

#include "TexturingWindowTest.moc"
