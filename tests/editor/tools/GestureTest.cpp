#include "editor/tools/Marks.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::gestureSuite {

class GestureTest : public QObject, ToolRig {
    Q_OBJECT

private slots:
    void init() { startAfresh(); }

    void clicksSelect()
    {
        click(perspective, {32, 64, 32});
        QCOMPARE(m_document->selection(), Selection{boxId});
        click(perspective, {-99, 0, 99}, Control);
        QCOMPARE(m_document->selection(), (Selection{floorId, boxId}));
        click(top, {32, 0, 32}, Control);
        QCOMPARE(m_document->selection(), Selection{floorId});
        click(front, {0, 300, 0});
        QVERIFY(m_document->selection().empty());
        drag(top, {-99, 0, 32}, {32, 0, 32}, Control);
        QCOMPARE(m_document->selection(), (Selection{floorId, boxId}));
    }

    void aShakyClickMovesNothing()
    {
        m_document->select({boxId});
        m_tools->setGrid({.size = 1});
        drag(top, {32, 0, 32}, {34, 0, 34});
        QCOMPARE(selected(), box);
    }

    void drawingInPerspective()
    {
        drag(perspective, {-20, 0, 100}, {-100, 0, 150});
        QCOMPARE(selected(), (Bounds{{-112, 0, 96}, {-16, 16, 160}}));
        QCOMPARE(m_document->history().count(), 1);
        m_document->undo();
        drag(perspective, {-20, 0, 100}, {-100, 0, 150}, Shift | Alt);
        QCOMPARE(selected(), (Bounds{{-112, 0, 96}, {-16, 96, 192}}));
        m_document->undo();

        m_tools->press(at(perspective, {100, 0, 100}));
        m_tools->move(at(perspective, {150, 0, 150}));
        m_tools->move(at(perspective, {150, 90, 150}, Alt));
        m_tools->release(at(perspective, {170, 90, 150}));
        QCOMPARE(selected(), (Bounds{{96, 0, 96}, {176, 96, 160}}));
    }

    void drawingFlatTakesItsDepthFromTheLastSelection()
    {
        m_document->select({floorId});
        m_tools->escape();
        drag(top, {100, 0, 100}, {130, 0, 200}, Shift);
        QCOMPARE(selected(), (Bounds{{96, -16, 96}, {208, 0, 208}}));
    }

    void moving()
    {
        m_document->select({boxId});
        // Beside the gizmo's arrow, which rises through the middle of the top.
        drag(perspective, {8, 64, 32}, {38, 64, -15});
        QCOMPARE(selected().min, Vec3(32, 0, -48));
        drag(perspective, {40, 64, -16}, {40, 130, -16}, Alt);
        QCOMPARE(selected().min, Vec3(32, 64, -48));
        m_tools->press(at(front, {64, 96, 0}));
        m_tools->move(at(front, {80, 96, 0}));
        m_tools->release(at(front, {164, 140, 0}, Shift));
        QCOMPARE(selected().min, Vec3(128, 64, -48));
        m_tools->nudge(perspective.worldDirectionOf({0, 1, 0}), false);
        m_tools->nudge(front.worldDirectionOf({0, 1, 0}), false);
        QCOMPARE(selected().min, Vec3(128, 80, -64));
    }

    void controlDragMovesACopy()
    {
        m_document->select({boxId});
        drag(top, {32, 0, 32}, {160, 0, 32}, Control);
        QCOMPARE(selected().min, Vec3(128, 0, 0));
        QCOMPARE(*m_document->map().boundsOf(boxId), box);
        m_document->undo();
        QCOMPARE(m_document->map().brushes().size(), 2U);
        drag(top, {32, 0, 32}, {38, 0, 32}, Control);
        QCOMPARE(m_document->map().brushes().size(), 2U);
    }

    void pushingFaces()
    {
        m_document->select({boxId});
        m_tools->move(at(perspective, {32, 64, 32}, Shift));
        QCOMPARE(averageOf(m_tools->overlay().fills.at(0).polygon), Vec3(32, 64, 32));
        drag(perspective, {32, 64, 32}, {32, 125, 32}, Shift);
        QCOMPARE(selected().max, Vec3(64, 128, 64));
        // The -X face is turned away, and is grabbed just outside its edge.
        drag(perspective, {-4, 60, 64}, {-36, 60, 64}, Shift);
        QCOMPARE(selected().min, Vec3(-32, 0, 0));
        drag(top, {20, 0, 66}, {20, 0, 34}, Shift);
        QCOMPARE(selected().max, Vec3(64, 128, 32));
    }

    void aFaceCannotBePushedThroughItsBrush()
    {
        m_document->select({boxId});
        m_tools->press(at(top, {64, 0, 32}, Shift));
        m_tools->move(at(top, {16, 0, 32}, Shift));
        m_tools->move(at(top, {-50, 0, 32}, Shift));
        VERIFY_CONTAINS(m_tools->hint(), "Refused: brush 2 then has no volume");
        m_tools->release(at(top, {-50, 0, 32}, Shift));
        QCOMPARE(selected().max, Vec3(16, 64, 64));
    }

    void anInterruptedDragLeavesNoTrace()
    {
        const std::vector<std::function<void()>> interruptions{[&] { m_tools->escape(); }, [&] { m_document->redo(); },
                                                               [&] { m_tools->setEnabled(false); }};
        m_document->select({boxId});
        const std::string before = writeMap(m_document->map());
        for (const auto& interrupt : interruptions) {
            m_tools->press(at(top, {32, 0, 32}, Control));
            m_tools->move(at(top, {200, 0, 32}));
            QVERIFY(writeMap(m_document->map()) != before);
            interrupt();
            m_tools->release(at(top, {300, 0, 32}));
            QCOMPARE(writeMap(m_document->map()), before);
            QCOMPARE(m_document->selection(), Selection{boxId});
            QCOMPARE(m_document->history().count(), 1);
        }
    }

    void spawnsArePlacedTurnedAndShownRedWhenTheyDoNotFit()
    {
        m_tools->setPlacing("spawn");
        click(top, {-205, 0, 99});
        const auto spawn = [&] { return *m_document->map().spawns().at(0); };
        QCOMPARE(spawn().origin(), Vec3(-208, 0, 96));
        drag(top, {-208, 0, 16}, {-300, 0, 98});
        QCOMPARE(spawn().yaw, 90.0);
        QCOMPARE(spawnMarks(*m_document).lines.at(0).stroke.color, entityClassNamed("spawn").color);
        drag(top, {-208, 0, 96}, {32, 0, 32});
        QCOMPARE(spawnMarks(*m_document).lines.at(0).stroke.color, misfitColor);
    }
};

REGISTER_SUITE(GestureTest);

} // namespace brushwalk::test::gestureSuite

#include "GestureTest.moc"
