#include "editor/document/MaterialEdits.h"
#include "editor/document/Selecting.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::patchEditSuite {

class PatchEditTest : public QObject, ToolRig {
    Q_OBJECT

    static constexpr Id patchId = 7;

private slots:
    /// A wall that bulges towards +Z, as far as 32.
    void init()
    {
        startAfresh();
        m_document->replace(mapFrom(R"("patches": [{"id": 7, "material": "pipe", "rows": [
            [[0, 0, 0, 0, 0], [64, 0, 64, 1, 0], [128, 0, 0, 2, 0]],
            [[0, 32, 0, 0, 1], [64, 32, 64, 1, 1], [128, 32, 0, 2, 1]],
            [[0, 64, 0, 0, 2], [64, 64, 64, 1, 2], [128, 64, 0, 2, 2]]]}])"));
    }

    void itIsPickedOnItsSurfaceOrItsEdgeAndNotByItsBounds()
    {
        for (const Viewpoint& view : {perspective, front, top}) {
            click(view, {64, 20, 32});
            QCOMPARE(m_document->selection(), Selection{patchId});
            click(top, {8, 0, 56});
            QVERIFY(m_document->selection().empty());
        }
    }

    void itIsMovedDressedHiddenAndDeleted()
    {
        const std::string before = writeMap(m_document->map());
        selectAll(*m_document);
        drag(front, {64, 20, 32}, {96, 20, 32});
        QCOMPARE(selected().min, Vec3(32, 0, 0));
        m_tools->turnQuarter(worldUp);
        QCOMPARE(selected().size(), Vec3(64, 64, 128));
        m_tools->transform("Move", Affine::moving({worldLimit, 0, 0}));
        QVERIFY(Bounds::world().contains(selected()));
        m_tools->applyMaterial("brick");
        QCOMPARE(m_document->map().patch(patchId)->material, "brick");
        hideSelection(*m_document);
        selectAll(*m_document);
        QVERIFY(m_document->selection().empty());
        showAll(*m_document);
        selectByMaterial(*m_document, "brick");
        m_tools->remove();
        QVERIFY(m_document->map().patches().empty());
        m_document->goToStep(0);
        QCOMPARE(writeMap(m_document->map()), before);
    }
};

REGISTER_SUITE(PatchEditTest);

} // namespace brushwalk::test::patchEditSuite

#include "PatchEditTest.moc"
