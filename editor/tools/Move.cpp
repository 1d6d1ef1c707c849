#include "editor/tools/DragPoint.h"
#include "editor/tools/Picking.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Transforming.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

class Move : public Transforming {
public:
    Move(Workbench& workbench, const Pointer& pointer, const Vec3& grabbed)
        : Transforming(workbench, pointer.control), m_grabbed(grabbed), m_handle(pointer, grabbed)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        Vec3 offset = m_handle.follow(pointer, pointer.alt) - m_grabbed;
        offset = bench().grid.nearest(pointer.shift ? offset * axisVector(dominantAxis(offset)) : offset);
        const QString modifiers = pointer.view.flatAxis ? Document::tr("Shift: one axis")
                                                        : Document::tr("Alt: vertically  ·  Shift: one axis");
        return show(
            Affine::moving(offset),
            Document::tr("Moved by %1  ·  %2").arg(QString::fromStdString(shownAxes().text(offset)), modifiers));
    }

    QString name() const override { return copies() ? Document::tr("Duplicate") : Document::tr("Move"); }

private:
    Vec3 m_grabbed;
    DragPoint m_handle;
};

} // namespace

std::unique_ptr<Gesture> startMove(Workbench& bench, const Pointer& pointer)
{
    const std::optional<Pick> grabbed = pickSelected(bench.document, pointer);
    return grabbed ? std::make_unique<Move>(bench, pointer, grabbed->point) : nullptr;
}

} // namespace brushwalk
