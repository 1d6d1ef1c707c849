#include "editor/document/Grouping.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "runtime/base/Text.h"

namespace brushwalk {
namespace {

class DrawShape : public Gesture {
public:
    DrawShape(Workbench& bench, const Pointer& pointer, const Pick& start)
        : m_bench(bench), m_identities(bench.document), m_start(start), m_corner(pointer, start.point),
          m_depthRange(bench.shape.kind != ShapeKind::Room && bench.room && bench.room->first == bench.reference
                           ? bench.room->second
                           : bench.reference)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const Vec3 corner = m_corner.follow(pointer, pointer.alt && !pointer.shift);
        const Bounds box = boxTo(corner, pointer);
        const Result<void> shown = show(box, headingOf(pointer.view, corner - m_start.point, box));
        const QString modifiers = pointer.view.flatAxis
                                      ? Document::tr("Shift: square  ·  Shift+Alt: cube")
                                      : Document::tr("Alt: height  ·  Shift: square  ·  Shift+Alt: cube");
        return {(shown ? sizeText(box) : refusedText(shown.error())) + "  ·  " + modifiers, guideMarks(box)};
    }

    QString name() const override
    {
        return Document::tr("Draw %1").arg(m_bench.shape.kind == ShapeKind::Box ? Document::tr("Brush")
                                                                                : QString::fromStdString(shapeName()));
    }

    void finish() override
    {
        if (m_bench.shape.kind == ShapeKind::Room && !m_bench.selected.isNone()) {
            m_bench.room.emplace(m_bench.selected, m_bench.selected.grown(-m_bench.shape.thickness));
        }
    }

private:
    std::string shapeName() const { return std::string(shapeNames.at(static_cast<std::size_t>(m_bench.shape.kind))); }

    /// Along the drag in a flat view, and away from the eye in perspective.
    Vec3 headingOf(const Viewpoint& view, const Vec3& drag, const Bounds& box) const
    {
        if (m_bench.shape.kind == ShapeKind::Arch) {
            // It faces a view that shows its height; otherwise it spans the longer side.
            return axisVector(view.flatAxis.value_or(1) != 1 ? *view.flatAxis : (box.size().x >= box.size().z ? 2 : 0));
        }
        const Vec3 way = view.flatAxis ? horizontal(drag) : view.worldDirectionOf({0, 1, 0});
        const int axis = way == Vec3{0} ? dominantAxis(view.axes.right) : dominantAxis(way);
        return axisVector(axis) * (way[axis] < 0 ? -1.0 : 1.0);
    }

    Result<void> show(const Bounds& box, const Vec3& heading)
    {
        Document& document = m_bench.document;
        if (Result<void> allowed = document.mayAdd(); !allowed) {
            return allowed;
        }
        const Result<std::vector<BrushShape>> shapes =
            makeShape(m_bench.shape, box, heading, document.map().player(), m_bench.material);
        if (!shapes) {
            document.cancelPreview();
            return refusal("The " + lowerCase(shapeName()) + " " + shapes.error().what);
        }
        m_identities.rewind();
        Pieces pieces;
        for (const BrushShape& shape : *shapes) {
            const Identity identity = m_identities.next();
            pieces.objects.put(Brush{identity, document.container(), shape});
            pieces.selection.insert(identity.id);
        }
        // A room's walls are there to be cut and moved one by one.
        if (shapes->size() > 1 && m_bench.shape.kind != ShapeKind::Room) {
            m_group = m_group ? *m_group : document.newIdentity();
            pieces.selection = {
                groupNewBrushes(*m_group, lowerCase(shapeName()), document.container(), pieces.objects)};
        }
        document.preview(pieces.objects, pieces.selection);
        return {};
    }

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
        if (m_bench.shape.kind == ShapeKind::Room && std::abs(corner.y - m_start.point.y) < Grid::finest) {
            // Until its height is dragged, a room is high enough to stand in.
            const double playerHeight = m_bench.document.map().player().box().size().y;
            size.y = std::max(size.y, grid.above(playerHeight + 2 * m_bench.shape.thickness + 1));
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
    IdentityPool m_identities;
    std::optional<Identity> m_group;
    Pick m_start;
    DragPoint m_corner;
    Bounds m_depthRange;
};

} // namespace

std::unique_ptr<Gesture> startDrawShape(Workbench& bench, const Pointer& pointer)
{
    if (!pointer.view.flatAxis) {
        return std::make_unique<DrawShape>(bench, pointer, pickSurface(bench.document, pointer));
    }
    return std::make_unique<DrawShape>(bench, pointer, Pick{.point = pointer.flatPoint(Vec3{0})});
}

} // namespace brushwalk
