#include "editor/formats/Conversion.h"
#include "editor/tools/Marks.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/views/FlatView.h"

#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QTemporaryDir>
#include <QThread>

namespace brushwalk::test::largeMapSuite {
namespace {

constexpr int side = 165;
constexpr int count = side * side;

int pixelsOf(const QImage& image, Color color)
{
    int found = 0;
    for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
        found += image.pixel(pixel % image.width(), pixel / image.width()) == qRgb(color.red, color.green, color.blue)
                     ? 1
                     : 0;
    }
    return found;
}

} // namespace

/// More brushes than a 2D view paints, the 3D view drafts or the outliner searches in one go.
class LargeMapTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<Designer> m_designer;

    QImage topView()
    {
        FlatView& view = *m_designer->find<FlatView>("Top");
        view.repaint();
        m_designer->waitUntil([&] { return view.isComplete(); }, "the 2D view");
        return view.grab().toImage();
    }

private slots:
    void initTestCase()
    {
        Map map = mapFrom(R"("entities": [{"class": "spawn", "position": [48, 0, 48]}])");
        for (int index = 0; index < count; ++index) {
            const Vec3 corner = Vec3(glm::ivec3{index % side - side / 2, 0, index / side - side / 2}) * 128.0;
            addBrush(map, BrushShape::box({corner - Vec3{0, 64, 0}, corner + Vec3{96, 0, 96}}));
        }
        QVERIFY(saveMap(map, m_folder.filePath("field.bwmap").toStdString()));
        m_designer.emplace();
        m_designer->open(m_folder.filePath("field.bwmap"));
        m_designer->waitUntil([&] { return m_designer->map().brushes().size() == count; }, "the map");
    }

    void cleanupTestCase() { m_designer.reset(); }

    void allIsSelectedMovedAndPutBack()
    {
        Designer& designer = *m_designer;
        const Vec3 corner{side / 2 * 128 + 48, 0, side / 2 * 128 + 48};
        designer.window.perspectiveView().setPose({corner + Vec3{-20, 300, -20}, 0, -89});
        const QImage plain = designer.frame();
        const QImage plainTop = topView();
        QCOMPARE(pixelsOf(plain, selectionColor), 0);
        QCOMPARE(pixelsOf(plainTop, selectionColor), 0);

        designer.window.perspectiveView().takeKeyboard();
        designer.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE_GT(pixelsOf(designer.frame(), selectionColor), 500);
        QCOMPARE_GT(pixelsOf(topView(), selectionColor), 10000);

        designer.key(Qt::Key_PageUp);
        const auto floor = [&] {
            return designer.document.world().sweep({corner + worldUp * 99.0, corner - worldUp * 9.0}).plane.distance;
        };
        QCOMPARE(floor(), 16);
        QCOMPARE(designer.document.index().near(Bounds::around(corner + worldUp * 12.0, 1)).size(), 1U);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(floor(), 0);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.document.selection().empty());
        QCOMPARE(designer.frame(), plain);
        QCOMPARE(pixelsOf(topView(), selectionColor), 0);
    }

    void aLargeEditShowsProgressAndIsCancelled()
    {
        Designer& designer = *m_designer;
        Document& document = designer.window.workspace().document;
        const int steps = document.history().index();
        QTimer user;
        user.callOnTimeout([&] {
            if (const QWidget* dialog = designer.window.findChild<QWidget*>("longTask");
                dialog != nullptr && dialog->isVisible() && dialog->findChild<QProgressBar*>()->value() > 0) {
                dialog->findChild<QPushButton*>("cancel")->click();
            }
        });
        user.start(10);
        const auto endless = [](const Progress& progress) {
            while (progress(0.5)) {
                QThread::msleep(1);
            }
            return MapChange();
        };
        VERIFY_CONTAINS(errorOf(document.editAside("Move", endless, {1})), "Move was cancelled");
        QCOMPARE(document.history().index(), steps);
        QVERIFY(document.selection().empty());
        designer.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&designer.window));
    }

    void theHistoryListsOnlyWhatCanBeUndone()
    {
        Designer& designer = *m_designer;
        Document& document = designer.window.workspace().document;
        document.setUndoBudget(1);
        document.select({1});
        document.select({2});
        document.select({});
        document.setUndoBudget(Document::usualUndoBudget);
        const QAbstractItemModel& rows = *designer.find<QListView>("historyList")->model();
        QCOMPARE(rows.rowCount(), 2);
        VERIFY_CONTAINS(rows.index(0, 0).data().toString(), "Older steps were dropped");
        QCOMPARE(rows.index(1, 0).data().toString(), "Deselect");
        QAction& undo = *designer.find<QAction>("undo");
        undo.trigger();
        QCOMPARE(document.selection(), Selection{2});
        QTRY_VERIFY(!undo.isEnabled());
        document.redo();
    }

    void aViewThatIsPannedEndsAsIfPaintedAfresh()
    {
        Designer& designer = *m_designer;
        const auto pan = [&](std::initializer_list<QPoint> steps) {
            designer.press("Top", Vec3{0}, {}, Qt::MiddleButton);
            std::ranges::for_each(steps, [&](const QPoint& step) { designer.moveBy(step); });
            designer.release();
            return topView();
        };
        const QImage before = pan({{1, 0}});
        const QImage after = pan({{20, 0}, {10, 10}, {-3, 4}});
        QVERIFY(after != before);
        designer.key(Qt::Key_0);
        QVERIFY(topView() != after);
        designer.key(Qt::Key_0);
        QCOMPARE(topView(), after);
    }

    void aSearchFindsEveryMatch()
    {
        Designer& designer = *m_designer;
        designer.fill(designer.find<QLineEdit>("outlinerSearch"), "77  ");
        const auto matches = std::ranges::count_if(
            designer.map().brushes(), [](const auto& entry) { return std::to_string(entry.first).contains("77"); });
        QCOMPARE(designer.find<QListWidget>("outlinerMatches")->count(), matches);
        QCOMPARE(std::ssize(designer.document.selection()), matches);
        designer.window.workspace().document.select({77, 78, 177});
        QCOMPARE(designer.find<QListWidget>("outlinerMatches")->selectedItems().size(), 2);
        designer.find<QLineEdit>("outlinerSearch")->clear();
    }

    void statisticsShowInEditingAndInPlay()
    {
        Designer& designer = *m_designer;
        const SceneView& scene = *designer.window.perspectiveView().scene();
        const auto figure = [&](const QString& name) {
            const QStringList cells = scene.shownStatistics();
            return cells.value(cells.indexOf(name) + 1).section(' ', 0, 0).toDouble();
        };
        designer.window.perspectiveView().takeKeyboard();
        const QImage without = designer.frame();
        designer.key(Qt::Key_F3);
        designer.waitUntil([&] { return figure("Frame") > 0 && figure("Draw calls") > 0; }, "a frame's figures");
        QCOMPARE(figure("Tick"), 0);
        const QRect corner(without.width() - 100, 20, 50, 50);
        QVERIFY(designer.frame().copy(corner) != without.copy(corner));
        designer.key(Qt::Key_F5);
        designer.waitUntil([&] { return figure("Tick") > 0 && figure("Sweeps a tick") >= 1; }, "a tick's figures");
        designer.key(Qt::Key_F3);
        QVERIFY(scene.shownStatistics().isEmpty());
        designer.key(Qt::Key_Escape);
    }
};

REGISTER_SUITE(LargeMapTest);

} // namespace brushwalk::test::largeMapSuite

#include "LargeMapTest.moc"
