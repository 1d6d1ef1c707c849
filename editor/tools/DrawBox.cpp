#include "editor/tools/DragPoint.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"

namespace brushwalk {
namespace {

class DrawBox : public Gesture {
public:
    DrawBox(Workbench& bench, const Pointer& pointer, const Pick& start)
        : m_bench(bench), m_identity(bench.document.newIdentity()), m_start(start), m_corner(pointer, start.point),
          m_depthRange(bench.reference)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const Bounds box = boxTo(m_corner.follow(pointer, pointer.alt && !pointer.shift), pointer);
        Brush brush{m_identity, noId, BrushShape::box(box, m_bench.material)};
        if (brush.shape.solid() == nullptr) {
            return {Document::tr("The brush %1").arg(QString::fromUtf8(describe(brush.shape.fault())))};
        }
        MapChange change;
        change.put(std::move(brush));
        m_bench.document.preview(change, Selection{m_identity.id});
        const QString modifiers = pointer.view.flatAxis
                                      ? Document::tr("Shift: square  ·  Shift+Alt: cube")
                                      : Document::tr("Alt: height  ·  Shift: square  ·  Shift+Alt: cube");
        return {sizeText(box) + "  ·  " + modifiers, guideMarks(box)};
    }

    QString name() const override { return Document::tr("Draw Brush"); }

private:
    Bounds boxTo(const Vec3& corner, const Pointer& pointer) const
    {
        const Grid& grid = m_bench.grid;
        const Bounds dragged = Bounds::between(m_start.point, corner);
        Bounds box;
        Vec3 size{0};
        for (int axis = 0; axis < 3; ++axis) {
            const bool isDepth = pointer.view.flatAxis == axis;
            box.min[axis] = isDepth ? m_depthRange.min[axis] : grid.below(dragged.min[axis]);
            box.max[axis] = isDepth ? m_depthRange.max[axis] : grid.above(dragged.max[axis]);
            size[axis] = box.size()[axis] > 0 ? box.size()[axis] : grid.size;
        }
        if (pointer.shift) {
            const int third = pointer.view.flatAxis.value_or(1);
            const double side = std::max(size[(third + 1) % 3], size[(third + 2) % 3]);
            const double kept = size[third];
            size = Vec3{side};
            size[third] = pointer.alt ? side : kept;
        }
        // The box grows away from where the drag began; with no drag along an axis, out of the surface.
        for (int axis = 0; axis < 3; ++axis) {
            const double travel = corner[axis] - m_start.point[axis];
            if ((travel != 0 ? travel : m_start.normal[axis]) < 0) {
                box.min[axis] = box.max[axis] - size[axis];
            } else {
                box.max[axis] = box.min[axis] + size[axis];
            }
        }
        return box;
    }

    Workbench& m_bench;
    Identity m_identity;
    Pick m_start;
    DragPoint m_corner;
    Bounds m_depthRange;
};

} // namespace

std::unique_ptr<Gesture> startDrawBox(Workbench& bench, const Pointer& pointer)
{
    if (!pointer.view.flatAxis) {
        return std::make_unique<DrawBox>(bench, pointer, pickSurface(bench.document, pointer));
    }
    Vec3 point = pointer.ray().origin;
    point[*pointer.view.flatAxis] = 0;
    return std::make_unique<DrawBox>(bench, pointer, Pick{.point = point});
}

} // namespace brushwalk
