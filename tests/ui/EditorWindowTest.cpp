#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/panels/OutlinerModel.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLabel>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace brushwalk::test::editorWindowSuite {
namespace {

/// The mean difference of the colour channels in a patch, from 0 to 255.
double difference(const QImage& a, const QImage& b, const QPoint& center)
{
    constexpr int reach = 20;
    double sum = 0;
    for (int x = -reach; x < reach; ++x) {
        for (int y = -reach; y < reach; ++y) {
            const QColor first = a.pixelColor(center + QPoint(x, y));
            const QColor second = b.pixelColor(center + QPoint(x, y));
            sum += std::abs(first.red() - second.red()) + std::abs(first.green() - second.green()) +
                   std::abs(first.blue() - second.blue());
        }
    }
    return sum / (3 * 4 * reach * reach);
}

} // namespace

class EditorWindowTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;

private slots:
    void eachKindLooksItsOwnAndToolBrushesVanishInPlay()
    {
        Designer designer;
        std::vector<QImage> editing;
        std::vector<QImage> playing;
        for (const Contents kind :
             {contents::solid, contents::window, contents::empty, contents::clip, contents::hint}) {
            Map map = mapFrom(R"("entities": [{"class": "spawn"}])");
            addFloor(map);
            addBox(map, {-900, 0, -300}, {900, 900, -280}, kind);
            designer.window.workspace().document.replace(map);
            editing.push_back(designer.frame());
            designer.key(Qt::Key_F5);
            playing.push_back(designer.frame());
            designer.window.playMode().stop();
        }
        const QPoint spot = designer.pixelOf({200, 200, -280});
        for (std::size_t first = 0; first < editing.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                QVERIFY(difference(editing[first], editing[second], spot) > 12);
                // Clip and hint are the last two.
                QCOMPARE(difference(playing[first], playing[second], spot) == 0, second == 3);
            }
        }
    }

    void anUnreadableFileLeavesTheDocument()
    {
        Designer designer;
        designer.drag("Top", {0, 0, 0}, {200, 0, 200});
        const std::string before = writeMap(designer.map());
        const QString path = writeFile(m_folder.filePath("bad.map"), "{\n\"a\" \"b\"\n<b>\n}");
        QCOMPARE(designer.answer(Qt::Key_N, Qt::ControlModifier, {"Cancel"}).size(), 1);
        const QStringList messages = designer.answer(Qt::Key_O, Qt::ControlModifier, {path, "Discard|without", "OK"});
        VERIFY_CONTAINS(messages.at(1), "bad.map:3: expected a key");
        QCOMPARE(writeMap(designer.map()), before);
        QVERIFY(designer.window.isWindowModified() && designer.document.history().canUndo());
    }

    void aBadBrushIsAnnouncedAndAMapWithoutSpawnPlaysFromTheCamera()
    {
        Designer designer;
        designer.open(writeFile(m_folder.filePath("flat.bwmap"), R"({"format": "brushwalk-map", "brushes": [
            {"box": {"min": [-512, -16, -512], "max": [512, 0, 512]}},
            {"box": {"min": [0, 0, 0], "max": [0, 8, 8]}}]})"));
        QVERIFY(designer.find("notice")->isVisible());
        VERIFY_CONTAINS(designer.find<QLabel>("notice")->text(), "flat.bwmap:3: brush 2 has no volume");
        designer.key(Qt::Key_F5);
        designer.waitUntil([&] { return designer.player().motion == Motion::Standing; }, "the floor");
        QCOMPARE(designer.player().start.position + Vec3(0, 170, 0), designer.window.perspectiveView().pose().position);
    }

    void playFromTheCameraLetsGoOfKeysWithTheFocus()
    {
        Designer designer;
        designer.window.files().openSample();
        designer.key(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(designer.player().start.pitch, designer.window.perspectiveView().pose().pitch);
        designer.waitUntil([&] { return designer.player().motion == Motion::Standing; }, "the floor");
        designer.keyDown(Qt::Key_W);
        designer.waitUntil([&] { return designer.player().velocity.z == -240; }, "a walk");
        designer.click(designer.find<QAbstractItemView>("impactList")->viewport());
        designer.waitTicks(30);
        QCOMPARE(designer.player().velocity, Vec3(0));
        designer.key(Qt::Key_Escape);
        QTRY_VERIFY(designer.window.playMode().game() == nullptr);
    }

    void escapeInMidDragRestoresTheStart()
    {
        Designer designer;
        designer.press("3D", {0, 0, 0});
        designer.moveTo({100, 0, -100});
        QCOMPARE(designer.map().brushes().size(), 1U);
        designer.key(Qt::Key_Escape);
        designer.moveTo({200, 0, -100});
        designer.release();
        QVERIFY(designer.map().brushes().empty() && !designer.document.history().canUndo());
    }

    void aHalfTypedValueGoesToWhatItWasTypedFor()
    {
        Designer designer;
        designer.window.files().openSample();
        designer.click("3D", {0, 100, 448});
        designer.click(designer.find("name"));
        designer.key(Qt::Key_End);
        designer.key(Qt::Key_1);
        designer.click("3D", {0, 260, -720});
        QCOMPARE(designer.map().spawns().at(0)->name, std::string("start1"));
        QCOMPARE(designer.map().spawns().at(1)->name, std::string("terrace"));
        QCOMPARE(designer.window.workspace().tools.grid().size, 16.0);
    }

    void anotherExportIsNotReplacedUnasked()
    {
        Designer designer;
        const QString other = writeFile(m_folder.filePath("map.bwmap"), "another level");
        // The first question is about the map's lack of a spawn, and is not asked again.
        designer.answer(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier, {"Yes", m_folder.path(), "Cancel"});
        QCOMPARE(readFile(other), "another level");
        designer.answer(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier, {m_folder.path(), "Yes"});
        QCOMPARE(readFile(other).toStdString(), writeMap(designer.map()));
    }

    void theKeyboardFollowsTheMouseIntoAView()
    {
        Designer designer;
        designer.window.files().openSample();
        designer.click("Top", {0, 0, 448});
        designer.click(designer.find<QAbstractItemView>("outlinerTree")->viewport(), QPoint(40, 8));
        const PerspectiveView& view = designer.window.perspectiveView();
        const Vec3 before = view.pose().position;
        QCursor::setPos(view.mapToGlobal(view.rect().center()));
        QTRY_COMPARE(QGuiApplication::focusWindow(), view.scene()->window());
        designer.keyDown(Qt::Key_S);
        QTRY_VERIFY(view.pose().position.z > before.z);
    }

    void aFlatViewRepaintsWhatAnEditTouched()
    {
        Designer designer;
        designer.window.files().openSample();
        designer.click("Top", {-320, 0, 448});
        const QImage before = designer.find("Top")->grab().toImage();
        designer.drag("Top", {-320, 0, 448}, {-128, 0, 128});
        const QImage patched = designer.find("Top")->grab().toImage();
        QVERIFY(patched != before);
        // Setting the grid repaints the whole view.
        designer.key(Qt::Key_5);
        QCOMPARE(designer.find("Top")->grab().toImage(), patched);
    }

    void aViewThatIsPutAwayHandsTheKeyboardToTheOneThatStays()
    {
        Designer designer;
        designer.click("Top", Vec3{0});
        QCOMPARE(QApplication::focusWidget(), designer.find("Top"));
        designer.key(Qt::Key_1, Qt::ControlModifier);
        QTRY_COMPARE(QGuiApplication::focusWindow(), designer.window.perspectiveView().scene()->window());
        designer.key(Qt::Key_4, Qt::ControlModifier);
    }

    void clicksOnRemoveThatOutrunTheListOfRoutesDoNoHarm()
    {
        Designer designer;
        designer.window.files().openSample();
        const auto* const list = designer.find<QTreeWidget>("routeList");
        QTRY_COMPARE(list->topLevelItemCount(), 1);
        for (int click = 0; click < 3; ++click) {
            designer.find<QAbstractButton>("removeRoute")->click();
        }
        QVERIFY(designer.map().routes.empty());
        QCOMPARE(designer.window.workspace().document.routeHistory().count(), 1);
    }

    void theOutlinerFollowsAndLeads()
    {
        Designer designer;
        auto* const tree = designer.find<QAbstractItemView>("outlinerTree");
        auto& model = *qobject_cast<OutlinerModel*>(tree->model());
        const QAbstractItemModelTester tester(&model);
        designer.open(projectFile("tests/samples/version1.bwmap"));
        designer.clickRow(tree, model.indexOf(4));
        QCOMPARE(designer.document.selection(), Selection{4});
        designer.key(Qt::Key_D, Qt::ControlModifier);
        const Id copy = *designer.document.selection().begin();
        QVERIFY(copy > 10);
        QCOMPARE(model.idAt(tree->selectionModel()->selectedRows().at(0)), copy);
        QCOMPARE(model.rowCount(model.indexOf(copy)), 1);
        designer.key(Qt::Key_Delete);
        QVERIFY(designer.document.selection().empty() && !model.indexOf(copy + 1).isValid());
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(model.indexOf(copy + 1).parent(), model.indexOf(copy));
        QCOMPARE(designer.document.history().count(), 3);
    }
};

REGISTER_SUITE(EditorWindowTest);

} // namespace brushwalk::test::editorWindowSuite

#include "EditorWindowTest.moc"
