#include "editor/document/Edits.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Editing.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::largeEditSuite {
namespace {

constexpr int side = 72;
constexpr int count = side * side;

/// Blocks whose tops are at height 0, all selected.
void fillWithBlocks(Document& document)
{
    Map map;
    for (int index = 0; index < count; ++index) {
        const Vec3 corner = Vec3(glm::ivec3{index % side, 0, index / side}) * 128.0;
        addBox(map, corner - Vec3{0, 64, 0}, corner + Vec3{96, 0, 96});
    }
    document.replace(map);
    document.select(map.allIds());
}

/// The top of the first block, as the map, the collision world and the picking index have it.
Vec3 heightsIn(const Document& document)
{
    const double top = document.map().brushes().begin()->second->shape.solid()->bounds().max.y;
    const bool isIndexed = !document.index().near(Bounds::around({48, top - 1, 48}, 0.5)).empty() &&
                           document.index().near(Bounds::around({48, top + 8, 48}, 0.5)).empty();
    return {top, document.world().sweep({{48, 999, 48}, {48, -999, 48}}).plane.distance, isIndexed ? top : -999};
}

} // namespace

/// Edits of more objects than the window's thread takes on, and the memory that undo may hold.
class LargeEditTest : public QObject, ToolRig {
    Q_OBJECT

private slots:
    void aMoveItsUndoAndItsRedoReportProgress()
    {
        Document document;
        fillWithBlocks(document);
        QStringList titles;
        std::vector<double> shares;
        document.setWaiter([&](const QString& title, const LongWork& work) {
            titles.append(title);
            shares.clear();
            work([&](double share) {
                shares.push_back(share);
                return true;
            });
        });
        const Map before = document.map();
        VERIFY_OK(moveSelection(document, {0, 16, 0}));
        QVERIFY(shares.size() > 2 && std::ranges::is_sorted(shares) && shares.back() == 1);
        QCOMPARE(heightsIn(document), Vec3{16});
        QCOMPARE(std::ssize(document.selection()), count);
        QVERIFY(document.isModified());
        document.undo();
        QCOMPARE(heightsIn(document), Vec3{0});
        QVERIFY(document.map().brushes() == before.brushes());
        QVERIFY(!document.isModified());
        document.redo();
        QCOMPARE(heightsIn(document), Vec3{16});
        QCOMPARE(titles, (QStringList{"Move…", "Undo Move…", "Redo Move…"}));
    }

    void cancellingChangesNothing()
    {
        ScriptedSession editor;
        Document& document = editor.document;
        fillWithBlocks(document);
        editor.user.cancelsWork = true;
        VERIFY_CONTAINS(errorOf(moveSelection(document, {0, 16, 0})), "Move was cancelled");
        QCOMPARE(heightsIn(document), Vec3{0});
        QCOMPARE(document.history().count(), 1);

        editor.user.cancelsWork = false;
        VERIFY_OK(moveSelection(document, {0, 16, 0}));
        document.select({});
        editor.user.cancelsWork = true;
        document.goToStep(0);
        QCOMPARE(document.history().index(), 2);
        QCOMPARE(heightsIn(document), Vec3{16});
        editor.user.cancelsWork = false;
        document.goToStep(0);
        QCOMPARE(heightsIn(document), Vec3{0});
    }

    void aRefusalChangesNothing()
    {
        Document document;
        fillWithBlocks(document);
        VERIFY_CONTAINS(errorOf(moveSelection(document, worldUp * (2 * worldLimit))), "world");
        QCOMPARE(heightsIn(document), Vec3{0});
        QCOMPARE(document.history().count(), 1);
    }

    void anEditDuringTheWaitIsNotLost()
    {
        Document document;
        fillWithBlocks(document);
        document.setWaiter([&](const QString& /*title*/, const LongWork& work) {
            work({});
            document.select({count});
            deleteSelection(document);
        });
        QVERIFY(!moveSelection(document, {0, 16, 0}));
        QCOMPARE(heightsIn(document), Vec3{0});
        QCOMPARE(std::ssize(document.map().brushes()), count - 1);
    }

    void aCopyGetsNewIds()
    {
        Document document;
        fillWithBlocks(document);
        VERIFY_OK(transformSelection(document, "Copy", Affine::moving({0, 128, 0}), true));
        QCOMPARE(std::ssize(document.map().brushes()), 2 * count);
        QCOMPARE(boundsOf(document.map(), document.selection()).max.y, 128);
        document.undo();
        QCOMPARE(std::ssize(document.map().brushes()), count);
    }

    void aDragMovesTheBrushesOnRelease()
    {
        startAfresh();
        fillWithBlocks(*m_document);
        const Bounds before = selected();
        m_tools->press(at(top, {176, 0, 176}));
        m_tools->move(at(top, {208, 0, 176}));
        QCOMPARE(selected(), before);
        m_tools->release(at(top, {208, 0, 176}));
        QCOMPARE(selected(), before.moved({32, 0, 0}));
        m_document->undo();
        QCOMPARE(selected(), before);
    }

    void undoForgetsItsOldestStepsBeyondTheBudget()
    {
        Document document;
        fillWithBlocks(document);
        // A step takes over 1,000 bytes a brush, and under 3,000.
        document.setUndoBudget(std::size_t{count} * 6000);
        constexpr int moves = 8;
        for (int move = 0; move < moves; ++move) {
            VERIFY_OK(moveSelection(document, {0, 16, 0}));
        }
        const int kept = document.history().count() - document.forgottenSteps();
        QVERIFY2(kept >= 2 && kept <= 5, QByteArray::number(kept));
        document.goToStep(0);
        QCOMPARE(heightsIn(document), Vec3{16.0 * (moves - kept)});
        document.undo();
        QCOMPARE(heightsIn(document), Vec3{16.0 * (moves - kept)});
        QVERIFY(document.isModified());
        document.goToStep(document.history().count());
        QCOMPARE(heightsIn(document), Vec3{16.0 * moves});
        document.replace({});
        QCOMPARE(document.forgottenSteps(), 0);
    }

    void theLatestStepIsKeptWhateverItsSize()
    {
        Document document;
        fillWithBlocks(document);
        document.setUndoBudget(1);
        const std::weak_ptr<const Brush> original = document.map().brushes().begin()->second;
        VERIFY_OK(moveSelection(document, {0, 16, 0}));
        QVERIFY(!original.expired());
        VERIFY_OK(moveSelection(document, {0, 16, 0}));
        QVERIFY(QTest::qWaitFor([&] { return original.expired(); }, 60000));
        document.goToStep(0);
        QCOMPARE(heightsIn(document), Vec3{16});
    }
};

REGISTER_SUITE(LargeEditTest);

} // namespace brushwalk::test::largeEditSuite

#include "LargeEditTest.moc"
