#include "editor/modelling/Carving.h"
#include "editor/tools/Marks.h"
#include "editor/tools/PlaceEntity.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Tool.h"
#include "runtime/map/Solids.h"
#include "runtime/map/Text.h"

#include <utility>

namespace brushwalk {
namespace {

class ClipTool : public Tool {
public:
    explicit ClipTool(Workbench& bench) : m_bench(bench) {}

    /// Moves a point, or places two at once.
    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        if (!hasBrushes()) {
            return nullptr;
        }
        const std::vector<Pick> before = m_points;
        auto index = std::ranges::find_if(
                         m_points, [&](const Pick& held) { return pointer.pixelsTo(held.point) < handlePixels; }) -
                     m_points.begin();
        if (index == std::ssize(m_points)) {
            m_points.assign(2, pointAt(pointer));
            index = 1;
        }
        const auto follow = [this, index](const Pointer& now) {
            m_points[index].point = gridPointAt(m_bench, now, m_points[index].point).point;
            return QString::fromStdString(shownAxes().text(m_points[index].point));
        };
        return std::make_unique<ToolDrag>(follow, [this, before] { m_points = before; });
    }

    bool click(const Pointer& pointer) override
    {
        if (!hasBrushes()) {
            return false;
        }
        const Pick pick = pointAt(pointer);
        // Points placed in one flat view all lie at one depth, so a third would not tilt the plane usefully.
        if (m_points.size() >=
            (pointer.view.flatAxis && (m_points.empty() || m_points[0].normal == pick.normal) ? 2U : 3U)) {
            m_points.clear();
        }
        if (std::ranges::count(m_points, pick.point, &Pick::point) == 0) {
            m_points.push_back(pick);
        }
        return true;
    }

    bool doubleClick(const Pointer& pointer) override
    {
        if (const std::optional<Pick> face = pickFace(m_bench.document, pointer); face && hasBrushes()) {
            const ConvexSolid& solid = *m_bench.document.map().brush(face->id)->shape.solid();
            m_points.clear();
            for (const Vec3& corner : pointsOf(solid.polygonOf(*solid.sideOfFace(face->face)))) {
                m_points.push_back({.point = corner, .normal = face->normal});
            }
        }
        return hasBrushes();
    }

    bool backOut() override { return !std::exchange(m_points, {}).empty(); }

    std::optional<Result<void>> remove() override
    {
        if (m_points.empty()) {
            return std::nullopt;
        }
        m_points.pop_back();
        return Result<void>();
    }

    Result<void> confirm() override
    {
        const std::optional<PlanePoints> cut = plane();
        Result<void> done = cut ? clipSelection(m_bench.document, *cut, m_bench.clipKeep)
                                : refusal("Place two or three points that are not on one line");
        if (done) {
            m_points.clear();
        }
        return done;
    }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        Overlay overlay;
        if (const std::optional<PlanePoints> cut = plane()) {
            for (const Brush* brush : solidsIn(m_bench.document.map(), m_bench.document.selection())) {
                addPart(overlay, clipped(brush->shape, *cut), m_bench.clipKeep != ClipKeep::Front);
                addPart(overlay, clipped(brush->shape, flipped(*cut)), m_bench.clipKeep != ClipKeep::Back);
            }
        }
        Polygon corners;
        for (const Pick& held : m_points) {
            corners.push_back(held.point);
            overlay.tags.push_back(
                {held.point,
                 hovering && pointer.pixelsTo(held.point) < handlePixels ? chosenHandleColor : handleColor,
                 {},
                 5});
        }
        overlay.addOutline(corners, {handleColor, 2.5F, true});
        if (hovering && hasBrushes()) {
            overlay.tags.push_back({pointAt(pointer).point, {255, 255, 255}, {}, 3});
        }
        return overlay;
    }

    QString hint() const override
    {
        if (!hasBrushes()) {
            return Document::tr("Click: select the brushes to clip  ·  Esc: leave the tool");
        }
        return plane() ? Document::tr(
                             "Enter: cut away the red part  ·  Ctrl+Enter: keep both, or the other side  ·  Drag a "
                             "point: move it  ·  Esc: start again")
                       : Document::tr("Click two or three points, or drag a line  ·  Double click: use a face's plane  "
                                      "·  Esc: leave the tool");
    }

private:
    static void addPart(Overlay& overlay, const std::optional<BrushShape>& part, bool kept)
    {
        if (part) {
            overlay.addFaces(*part->solid(), kept ? Color{90, 220, 130, 50} : misfitColor.withAlpha(130));
            overlay.addEdges(*part->solid(), {kept ? Color{90, 220, 130} : misfitColor, 1.5F, true});
        }
    }

    bool hasBrushes() const { return !solidsIn(m_bench.document.map(), m_bench.document.selection()).empty(); }
    Pick pointAt(const Pointer& pointer) const { return gridPointAt(m_bench, pointer, m_bench.reference.max); }

    /// Two points cut straight into the surface that the first was put on.
    std::optional<PlanePoints> plane() const
    {
        if (m_points.size() < 2) {
            return std::nullopt;
        }
        const Vec3 inwards = axisVector(dominantAxis(m_points[0].normal)) * 64.0;
        const PlanePoints points{m_points[0].point, m_points[1].point,
                                 m_points.size() > 2 ? m_points[2].point : m_points[0].point + inwards};
        return Plane::through(points) ? std::optional(points) : std::nullopt;
    }

    Workbench& m_bench;
    std::vector<Pick> m_points;
};

} // namespace

std::unique_ptr<Tool> makeClipTool(Workbench& bench)
{
    return std::make_unique<ClipTool>(bench);
}

} // namespace brushwalk
