#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::exportWindowSuite {

class ExportWindowTest : public QObject {
    Q_OBJECT

    const QTemporaryDir folder;
    const QString level = writeFile(folder.filePath("level.bwmap"), R"({"format": "brushwalk-map", "brushes": [
        {"contents": ["window", "user3"], "collide": [], "material": "glass", "box": {"min": [0, 0, 0], "max": [64, 64, 64]}}]})");

private slots:
    void exportAsSaysWhatIsLostBeforeItWrites()
    {
        Designer designer;
        designer.open(level);
        for (const auto& [action, name, loss] :
             {std::tuple("exportQuakeMap", "a.map", "The contents \"window, user3\""),
              {"exportGltf", "a.glb", "Brushes become triangles"},
              {"exportObj", "a.obj", "Brushes become triangles"}}) {
            const QString path = folder.filePath(name);
            const auto choose = [chosen = designer.find<QAction>(action)] { chosen->trigger(); };
            VERIFY_CONTAINS(designer.answer(choose, {path, "Cancel"}).join(' '), loss);
            QVERIFY(!QFile::exists(path));
            QCOMPARE(designer.answer(choose, {path, "Export"}).size(), 1);
            QVERIFY(readFile(path).contains(path.endsWith(".map") ? "worldspawn" : "user3"));
        }
        QCOMPARE(designer.document.path().string(), level.toStdString());
        QVERIFY(!designer.document.isModified());
    }

    void filesFromOutsideArePackedOnlyOnceAgreedTo()
    {
        QVERIFY(QDir(folder.path()).mkdir("private") && QDir(folder.path()).mkdir("sent") &&
                QDir(folder.path()).mkdir("moved"));
        writeFile(folder.filePath("private/glass.png"), encoded(plainImage(Qt::red)));
        Designer designer;
        designer.open(
            writeFile(folder.filePath("sent/level.bwmap"),
                      readFile(level).replace("\"brushes\"", R"("look": {"textures": ["../private"]}, "brushes")")));
        const QString path = folder.filePath("sent.glb");
        const auto choose = [chosen = designer.find<QAction>("exportGltf")] { chosen->trigger(); };
        VERIFY_CONTAINS(designer.answer(choose, {path, "Cancel"}).join(' '), "private: glass.png");
        QVERIFY(!QFile::exists(path));
        QCOMPARE(designer.answer(choose, {path, "Pack Them", "Export"}).size(), 2);
        QVERIFY(QFile::remove(path));

        // The agreement moves with the map.
        designer.answer(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier, {folder.filePath("moved/other.bwmap")});
        QCOMPARE(designer.answer(choose, {path, "Export"}).size(), 1);
        QVERIFY(QFile::exists(path));
    }

    void theClipboardServesBothEditors()
    {
        Designer designer;
        designer.open(level);
        const Brush original = *designer.map().brushes().begin()->second;
        const auto pasteInPlace = [&] {
            designer.key(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
            return *designer.map().brushes().rbegin()->second;
        };
        designer.key(Qt::Key_A, Qt::ControlModifier);
        designer.key(Qt::Key_X, Qt::ControlModifier);
        const Brush ours = pasteInPlace();
        QVERIFY(ours.contents == original.contents && ours.collide == original.collide && ours.shape == original.shape);

        const QString text = QApplication::clipboard()->text();
        VERIFY_CONTAINS(text, "\"classname\" \"worldspawn\"");
        QApplication::clipboard()->setText(text);
        const Brush theirs = pasteInPlace();
        QCOMPARE(designer.map().brushes().size(), 2U);
        QCOMPARE(theirs.shape.solid()->bounds(), original.shape.solid()->bounds());
        QCOMPARE(theirs.shape.faces().front().material, std::string("glass"));
    }
};

REGISTER_SUITE(ExportWindowTest);

} // namespace brushwalk::test::exportWindowSuite

#include "ExportWindowTest.moc"
