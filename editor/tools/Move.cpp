#include "editor/document/Edits.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

class Move : public Gesture {
public:
    Move(Workbench& bench, const Pointer& pointer, const Vec3& grabbed)
        : m_bench(bench), m_copies(pointer.control),
          m_pieces(m_copies ? duplicatedPieces(bench.document) : selectedPieces(bench.document)), m_grabbed(grabbed),
          m_handle(pointer, grabbed)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        Vec3 offset = m_handle.follow(pointer, pointer.alt) - m_grabbed;
        if (pointer.shift) {
            offset *= axisVector(dominantAxis(offset));
        }
        for (int axis = 0; axis < 3; ++axis) {
            offset[axis] = m_bench.grid.nearest(offset[axis]);
        }
        if (offset == Vec3{0}) {
            // A copy dragged back to its original would be a hidden twin.
            m_bench.document.cancelPreview();
        } else if (offset != m_shownOffset) {
            const Result<MapChange> moved = movedBy(m_pieces.objects, offset);
            if (!moved) {
                return {QString::fromStdString(moved.error().what)};
            }
            m_bench.document.preview(*moved, m_pieces.selection);
        }
        m_shownOffset = offset;

        const QString modifiers = pointer.view.flatAxis ? Document::tr("Shift: one axis")
                                                        : Document::tr("Alt: vertically  ·  Shift: one axis");
        return {Document::tr("Moved by %1  ·  %2").arg(QString::fromStdString(readable(offset)), modifiers),
                guideMarks(boundsOf(m_bench.document.map(), m_bench.document.selection()))};
    }

    QString name() const override { return m_copies ? Document::tr("Duplicate") : Document::tr("Move"); }

private:
    Workbench& m_bench;
    bool m_copies;
    Pieces m_pieces;
    Vec3 m_grabbed;
    DragPoint m_handle;
    Vec3 m_shownOffset{0};
};

} // namespace

std::unique_ptr<Gesture> startMove(Workbench& bench, const Pointer& pointer)
{
    const std::optional<Pick> grabbed = pickSelected(bench.document, pointer);
    return grabbed ? std::make_unique<Move>(bench, pointer, grabbed->point) : nullptr;
}

} // namespace brushwalk
