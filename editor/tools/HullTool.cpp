#include "editor/modelling/VertexEdits.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/PlaceEntity.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Tool.h"
#include "runtime/map/ConvexHull.h"
#include "runtime/map/Text.h"

#include <utility>

namespace brushwalk {
namespace {

class HullTool : public Tool {
public:
    explicit HullTool(Workbench& bench) : m_bench(bench) {}

    /// A point is moved or, with Shift, all are copied, which makes a prism of a polygon.
    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        const std::vector<Vec3> before = m_points;
        auto held =
            std::ranges::find_if(m_points, [&](const Vec3& point) { return pointer.pixelsTo(point) < handlePixels; });
        if (held == m_points.end() && (!pointer.shift || m_points.empty())) {
            m_points.push_back(pointAt(pointer));
            held = m_points.end() - 1;
        }
        const Vec3 grabbed = held != m_points.end() ? *held : averageOf(m_points);
        const auto follow = [this, start = m_points, grabbed, copies = pointer.shift,
                             handle = DragPoint(pointer, grabbed)](const Pointer& now) mutable {
            const Vec3 offset = m_bench.grid.nearest(handle.follow(now, now.alt != copies) - grabbed);
            m_points = start;
            for (const Vec3& point : copies ? start : std::vector<Vec3>()) {
                m_points.push_back(point + offset);
            }
            std::ranges::replace(m_points, grabbed, copies ? grabbed : grabbed + offset);
            return Document::tr("Moved by %1  ·  Alt: switch horizontal and vertical")
                .arg(QString::fromStdString(shownAxes().text(offset)));
        };
        return std::make_unique<ToolDrag>(follow, [this, before] { m_points = before; });
    }

    bool click(const Pointer& pointer) override
    {
        add(pointAt(pointer));
        return true;
    }

    bool doubleClick(const Pointer& pointer) override
    {
        if (const std::optional<Pick> face = pickFace(m_bench.document, pointer)) {
            const ConvexSolid& solid = *m_bench.document.map().brush(face->id)->shape.solid();
            std::erase(m_points, pointAt(pointer));
            std::ranges::for_each(solid.polygonOf(*solid.sideOfFace(face->face)),
                                  [this](const Vec3& corner) { add(corner); });
        }
        return true;
    }

    bool backOut() override { return !std::exchange(m_points, {}).empty(); }

    std::optional<Result<void>> remove() override
    {
        m_points.resize(std::max<std::size_t>(m_points.size(), 1) - 1);
        return Result<void>();
    }

    Result<void> confirm() override
    {
        Result<void> added = addBrush(m_bench.document, Document::tr("Draw Hull"), hullOf(m_points, m_bench.material));
        if (added) {
            m_points.clear();
        }
        return added;
    }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        Overlay overlay;
        if (const Result<BrushShape> hull = hullOf(m_points)) {
            overlay.addFaces(*hull->solid(), handleColor.withAlpha(50));
            overlay.addEdges(*hull->solid(), {handleColor, 2, true});
        } else {
            overlay.addOutline(m_points, {handleColor, 1, true});
        }
        for (const Vec3& point : m_points) {
            overlay.tags.push_back({point, handleColor});
        }
        if (hovering) {
            overlay.tags.push_back({pointAt(pointer), {255, 255, 255}, {}, 3});
        }
        return overlay;
    }

    QString hint() const override
    {
        return Document::tr("Click: add a point  ·  Double click: a face's corners  ·  Drag: move one  ·  Shift+drag: "
                            "copy all, upwards  ·  Enter: make the brush");
    }

private:
    Vec3 pointAt(const Pointer& pointer) const
    {
        return gridPointAt(m_bench, pointer, m_points.empty() ? m_bench.reference.min : m_points.back()).point;
    }

    void add(const Vec3& point)
    {
        if (std::ranges::none_of(m_points, [&](const Vec3& held) { return isSamePlace(held, point); })) {
            m_points.push_back(point);
        }
    }

    Workbench& m_bench;
    std::vector<Vec3> m_points;
};

} // namespace

std::unique_ptr<Tool> makeHullTool(Workbench& bench)
{
    return std::make_unique<HullTool>(bench);
}

} // namespace brushwalk
