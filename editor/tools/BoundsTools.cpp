#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Tool.h"
#include "editor/tools/Transforming.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

// A handle is identified by its direction from the middle of the box: -1, 0 or 1 on each axis.

Vec3 placeOfHandle(const Bounds& box, const Vec3& handle)
{
    return box.center() + handle * box.size() * 0.5;
}

class Scale : public Transforming {
public:
    Scale(Workbench& workbench, const Pointer& pointer, const Bounds& box, const Vec3& handle)
        : Transforming(workbench, false), m_box(box), m_handle(handle), m_grip(dragged(pointer))
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const Vec3 start = placeOfHandle(m_box, m_handle);
        const Vec3 anchor = pointer.alt ? m_box.center() : placeOfHandle(m_box, -m_handle);
        const Vec3 wanted = start + dragged(pointer) - m_grip;
        const Vec3 reached =
            glm::mix(bench().grid.nearest(wanted), start, glm::equal(bench().grid.nearest(wanted - start), Vec3{0}));
        Vec3 factors = glm::mix((reached - anchor) / (start - anchor), Vec3{1}, glm::equal(m_handle, Vec3{0}));
        // In perspective the pointer moves along one line, so the axes of a corner keep their proportions.
        if (const double leading = factors[dominantAxis(m_handle * m_box.size())];
            pointer.shift || !pointer.view.flatAxis) {
            factors = pointer.shift ? Vec3{leading} : glm::mix(Vec3{leading}, Vec3{1}, glm::equal(m_handle, Vec3{0}));
        }
        if (glm::any(glm::lessThanEqual(factors, Vec3{0}))) {
            return {refusedText({.what = "That would flatten the selection"})};
        }
        return show(Affine::scaling(anchor, factors), Document::tr("%1  ·  Shift: all axes  ·  Alt: from the centre")
                                                          .arg(sizeText({Vec3{0}, m_box.size() * factors})));
    }

    QString name() const override { return Document::tr("Scale"); }

private:
    Vec3 dragged(const Pointer& pointer) const
    {
        const Vec3 outwards = m_handle * m_box.size();
        return pointer.view.flatAxis
                   ? pointer.flatPoint(Vec3{0})
                   : outwards * nearestAlongLine(pointer.ray(), m_box.center(), outwards).value_or(0.5);
    }

    Bounds m_box;
    Vec3 m_handle;
    Vec3 m_grip;
};

class Shear : public Transforming {
public:
    Shear(Workbench& workbench, const Pointer& pointer, const Bounds& box, const Vec3& handle)
        : Transforming(workbench, false), m_box(box), m_handle(handle), m_point(pointer, placeOfHandle(box, handle))
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const int axis = dominantAxis(m_handle);
        Vec3 offset =
            bench().grid.nearest(m_point.follow(pointer, pointer.alt && axis != 1) - placeOfHandle(m_box, m_handle));
        offset[axis] = 0;
        return show(
            Affine::shearing(placeOfHandle(m_box, -m_handle), axis, offset / (m_box.size()[axis] * m_handle[axis])),
            Document::tr("Sheared by %1%2")
                .arg(QString::fromStdString(shownAxes().text(offset)),
                     pointer.view.flatAxis || axis == 1 ? QString() : Document::tr("  ·  Alt: vertically")));
    }

    QString name() const override { return Document::tr("Shear"); }

private:
    Bounds m_box;
    Vec3 m_handle;
    DragPoint m_point;
};

/// Scales or shears by handles on the box around the selection.
class BoundsTool : public Tool {
public:
    BoundsTool(Workbench& bench, bool shears) : m_bench(bench), m_shears(shears) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        const std::optional<Vec3> handle = handleAt(pointer);
        if (!handle) {
            return nullptr;
        }
        if (m_shears) {
            return std::make_unique<Shear>(m_bench, pointer, box(), *handle);
        }
        return std::make_unique<Scale>(m_bench, pointer, box(), *handle);
    }

    bool click(const Pointer& pointer) override { return handleAt(pointer).has_value(); }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        const Bounds bounds = box();
        // Zero stands for no handle, since none is in the middle.
        const Vec3 lit = hovering ? handleAt(pointer).value_or(Vec3{0}) : Vec3{0};
        Overlay overlay;
        if (!bounds.isNone()) {
            overlay.addEdges(bounds, {handleColor, 1, true});
        }
        for (const Vec3& handle : handlesIn(pointer.view)) {
            overlay.tags.push_back({placeOfHandle(bounds, handle),
                                    lit == handle ? Color{255, 255, 255} : handleColor,
                                    {},
                                    lit == handle ? 7.0 : 4.0});
        }
        return overlay;
    }

    QString hint() const override
    {
        if (box().isNone()) {
            return Document::tr("Click: select brushes  ·  Esc: leave the tool");
        }
        return m_shears
                   ? Document::tr("Drag a side's handle along that side  ·  Esc: leave the tool")
                   : Document::tr(
                         "Drag a handle: scale  ·  Shift: all axes  ·  Alt: from the centre  ·  Esc: leave the tool");
    }

private:
    Bounds box() const { return boundsOf(selectedPieces(m_bench.document).objects); }

    std::vector<Vec3> handlesIn(const Viewpoint& view) const
    {
        const Bounds bounds = box();
        std::vector<Vec3> handles;
        for (int index = 0; index < 27 && !bounds.isNone(); ++index) {
            const Vec3 handle = Vec3{index % 3, index / 3 % 3, index / 9} - 1.0;
            const double axes = glm::dot(handle, handle);
            const bool hasLength =
                glm::all(glm::equal(glm::equal(handle * bounds.size(), Vec3{0}), glm::equal(handle, Vec3{0})));
            if (hasLength && (axes == 1 || (!m_shears && axes > 1)) &&
                (!view.flatAxis || handle[*view.flatAxis] == 0)) {
                handles.push_back(handle);
            }
        }
        return handles;
    }

    std::optional<Vec3> handleAt(const Pointer& pointer) const
    {
        const std::vector<Vec3> handles = handlesIn(pointer.view);
        const auto pixels = [&, bounds = box()](const Vec3& handle) {
            return pointer.pixelsTo(placeOfHandle(bounds, handle));
        };
        const auto nearest = std::ranges::min_element(handles, {}, pixels);
        return nearest != handles.end() && pixels(*nearest) < handlePixels ? std::optional(*nearest) : std::nullopt;
    }

    Workbench& m_bench;
    bool m_shears;
};

} // namespace

std::unique_ptr<Tool> makeBoundsTool(Workbench& bench, ToolKind kind)
{
    return std::make_unique<BoundsTool>(bench, kind == ToolKind::Shear);
}

} // namespace brushwalk
