#include "editor/modelling/VertexEdits.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Tool.h"
#include "runtime/map/Text.h"

#include <utility>

namespace brushwalk {
namespace {

/// A vertex, an edge or a face. Those of several brushes in one place are one handle.
struct Handle {
    Vec3 middle{0};
    Polygon corners;
};

using Place = std::array<std::int64_t, 3>;
using Handles = std::map<Place, Handle>;

Place placeOf(const Vec3& point)
{
    constexpr double perUnit = 64;
    // The odd offset keeps grid points off the rounding boundaries.
    const Vec3 scaled = glm::floor(point * perUnit + 0.4321);
    return {static_cast<std::int64_t>(scaled.x), static_cast<std::int64_t>(scaled.y),
            static_cast<std::int64_t>(scaled.z)};
}

Handles handlesOf(const Document& document, ToolKind kind)
{
    Handles handles;
    const auto add = [&](const Polygon& corners) {
        Handle& handle = handles[placeOf(averageOf(corners))];
        handle.middle = averageOf(corners);
        handle.corners.insert(handle.corners.end(), corners.begin(), corners.end());
    };
    for (const Brush* brush : solidsIn(document.map(), document.selection())) {
        const ConvexSolid& solid = *brush->shape.solid();
        if (kind == ToolKind::Vertex) {
            std::ranges::for_each(solid.vertices(), [&](const Vec3& vertex) { add({vertex}); });
        } else if (kind == ToolKind::Edge) {
            std::ranges::for_each(solid.edges(), [&](const ConvexSolid::Edge& edge) {
                add({solid.vertices()[edge.vertices[0]], solid.vertices()[edge.vertices[1]]});
            });
        } else {
            std::ranges::for_each(solid.sides(), [&](const ConvexSolid::Side& side) { add(solid.polygonOf(side)); });
        }
    }
    return handles;
}

/// In perspective the nearest; in a flat view all that lie behind it too.
std::vector<Handle> handlesAt(const Handles& handles, const Pointer& pointer)
{
    const auto rating = [&](const Handles::value_type& entry) {
        return std::pair(std::round(pointer.pixelsTo(entry.second.middle) / 3),
                         glm::length(entry.second.middle - pointer.view.position));
    };
    const auto best = std::ranges::min_element(handles, {}, rating);
    std::vector<Handle> found;
    if (best == handles.end() || pointer.pixelsTo(best->second.middle) > handlePixels) {
        return found;
    }
    found.push_back(best->second);
    for (const auto& [place, handle] : handles) {
        if (pointer.view.flatAxis && place != best->first &&
            isSamePlace(glm::cross(handle.middle - best->second.middle, pointer.view.axes.forward), Vec3{0})) {
            found.push_back(handle);
        }
    }
    return found;
}

class VertexTool : public Tool {
public:
    VertexTool(Workbench& bench, ToolKind kind) : m_bench(bench), m_kind(kind) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override;

    bool click(const Pointer& pointer) override
    {
        const std::vector<Handle> under = handlesAt(handles(), pointer);
        if (under.empty()) {
            return backOut();
        }
        const bool adds = !pointer.control || !isChosen(under.front());
        m_chosen.resize(pointer.control ? m_chosen.size() : 0);
        for (const Handle& handle : under) {
            std::erase_if(m_chosen, [&](const Vec3& middle) { return isSamePlace(middle, handle.middle); });
            m_chosen.insert(m_chosen.end(), adds ? 1 : 0, handle.middle);
        }
        return true;
    }

    bool backOut() override
    {
        const bool hadAny = !chosenCorners().empty();
        m_chosen.clear();
        return hadAny;
    }

    std::optional<Result<void>> remove() override
    {
        const Polygon corners = chosenCorners();
        if (corners.empty()) {
            return Result<void>(
                refusal("Click a handle to remove it, or leave the tool with Esc to delete whole brushes"));
        }
        return commit(
            Document::tr("Remove Vertices"), reshaped(selectedSolids(m_bench.document), [&](const BrushShape& shape) {
                return hasVertexAmong(shape, corners) ? std::optional(withoutVertices(shape, corners)) : std::nullopt;
            }));
    }

    std::optional<Result<void>> nudge(const Vec3& offset) override
    {
        const Polygon corners = chosenCorners();
        if (corners.empty()) {
            return std::nullopt;
        }
        const Result<void> done = commit(moveName(), moved(selectedSolids(m_bench.document), corners, offset));
        choose(m_chosen, done ? offset : Vec3{0});
        return done;
    }

    std::optional<Vec3> chosenPlace() const override
    {
        Bounds chosen = Bounds::none();
        for (const auto& [place, handle] : m_chosen.empty() ? Handles() : handles()) {
            if (isChosen(handle)) {
                chosen.include(handle.middle);
            }
        }
        return chosen.isNone() ? std::nullopt : std::optional(chosen.center());
    }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        // More would only be a blur, and slow to draw.
        constexpr std::size_t mostShown = 6000;
        const Handles all = handles();
        const std::vector<Handle> under = hovering ? handlesAt(all, pointer) : std::vector<Handle>();
        Overlay overlay;
        for (const bool chosen : {false, true}) {
            for (const auto& [place, handle] : all) {
                if (isChosen(handle) == chosen && (chosen || all.size() <= mostShown)) {
                    overlay.tags.push_back({handle.middle, chosen ? chosenHandleColor : handleColor});
                }
            }
        }
        if (!under.empty()) {
            overlay.addOutline(under.front().corners, {{255, 255, 255}, 3, true});
            overlay.tags.push_back(
                {under.front().middle, isChosen(under.front()) ? chosenHandleColor : Color{255, 255, 255}, {}, 6});
        }
        return overlay;
    }

    QString hint() const override
    {
        if (m_bench.document.selection().empty()) {
            return Document::tr("Click: select the brushes to edit  ·  Esc: leave the tool");
        }
        return Document::tr("Drag a handle: move it  ·  Ctrl+click, or drag elsewhere: choose several  ·  Delete: "
                            "remove%1  ·  U: UV lock (%2)  ·  Esc: back")
            .arg(m_kind == ToolKind::Vertex ? Document::tr("  ·  Shift+drag a face: add a vertex") : QString(),
                 m_bench.locks.uv ? Document::tr("on") : Document::tr("off"));
    }

private:
    class Drag;

    Handles handles() const { return handlesOf(m_bench.document, m_kind); }
    bool isChosen(const Handle& handle) const
    {
        return std::ranges::any_of(m_chosen, [&](const Vec3& middle) { return isSamePlace(middle, handle.middle); });
    }
    void choose(Polygon middles, const Vec3& offset) { m_chosen = Pose{.offset = offset}.apply(std::move(middles)); }

    Polygon chosenCorners() const
    {
        Polygon corners;
        for (const auto& [place, handle] : handles()) {
            if (isChosen(handle)) {
                corners.insert(corners.end(), handle.corners.begin(), handle.corners.end());
            }
        }
        return corners;
    }

    Result<MapChange> moved(std::span<const Brush> brushes, const Polygon& corners, const Vec3& offset) const
    {
        return reshaped(brushes, [&](const BrushShape& shape) {
            return offset != Vec3{0} && hasVertexAmong(shape, corners)
                       ? std::optional(
                             withVerticesMoved(shape, corners, offset, m_kind != ToolKind::Vertex, m_bench.locks.uv))
                       : std::nullopt;
        });
    }

    Result<void> commit(const QString& name, const Result<MapChange>& change)
    {
        if (!change) {
            return std::unexpected(change.error());
        }
        m_bench.document.edit(name, *change);
        return {};
    }

    QString moveName() const
    {
        return m_kind == ToolKind::Vertex
                   ? Document::tr("Move Vertices")
                   : (m_kind == ToolKind::Edge ? Document::tr("Move Edges") : Document::tr("Move Faces"));
    }

    Workbench& m_bench;
    ToolKind m_kind;
    /// The middles of the chosen handles. One that an undo has taken away matches no handle, and does no harm.
    Polygon m_chosen;
};

/// Moves the chosen handles or, given a brush to grow, a new vertex of that.
class VertexTool::Drag : public Gesture {
public:
    Drag(VertexTool& tool, const Pointer& pointer, const Vec3& grabbed, Polygon chosenBefore,
         const Brush* grown = nullptr)
        : m_tool(tool), m_brushes(grown != nullptr ? std::vector{*grown} : selectedSolids(tool.m_bench.document)),
          m_adds(grown != nullptr), m_corners(tool.chosenCorners()),
          m_vertices(handlesOf(tool.m_bench.document, ToolKind::Vertex)), m_chosenBefore(std::move(chosenBefore)),
          m_chosenAtStart(m_adds ? Polygon{grabbed} : tool.m_chosen), m_grabbed(grabbed), m_handle(pointer, grabbed)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const Vec3 offset = offsetFor(pointer);
        const Result<MapChange> change =
            m_adds ? reshaped(m_brushes,
                              [&](const BrushShape& shape) { return withVertexAdded(shape, m_grabbed + offset); })
                   : m_tool.moved(m_brushes, m_corners, offset);
        if (!change) {
            return {refusedText(change.error())};
        }
        m_tool.m_bench.document.preview(*change);
        m_tool.choose(m_chosenAtStart, offset);
        Feedback feedback{Document::tr("Moved by %1%2")
                              .arg(QString::fromStdString(shownAxes().text(offset)),
                                   pointer.view.flatAxis ? QString() : Document::tr("  ·  Alt: vertically")),
                          guideMarks({m_grabbed + offset, m_grabbed + offset})};
        feedback.overlay.tags = {{m_grabbed + offset, handleColor, shownAxes().text(m_grabbed + offset)}};
        return feedback;
    }

    QString name() const override { return m_adds ? Document::tr("Add Vertex") : m_tool.moveName(); }
    void cancel() override { m_tool.m_chosen = m_chosenBefore; }

private:
    /// A vertex lands on the grid, or on another vertex under the pointer; anything else moves by whole steps.
    Vec3 offsetFor(const Pointer& pointer)
    {
        const Grid& grid = m_tool.m_bench.grid;
        Vec3 dragged = m_handle.follow(pointer, pointer.alt) - m_grabbed;
        dragged *= pointer.shift && !m_adds ? axisVector(dominantAxis(dragged)) : Vec3{1};
        if (m_tool.m_kind != ToolKind::Vertex) {
            return grid.nearest(dragged);
        }
        if (const std::vector<Handle> under = handlesAt(m_vertices, pointer);
            !under.empty() && !m_adds && !pointer.shift &&
            pointer.pixelsTo(under.front().middle) * pointer.view.unitsPerPixel(under.front().middle) <
                grid.step() / 2) {
            return (under.front().middle - m_grabbed) *
                   (pointer.view.flatAxis ? 1.0 - axisVector(*pointer.view.flatAxis) : Vec3{1});
        }
        return glm::mix(grid.nearest(m_grabbed + dragged) - m_grabbed, Vec3{0},
                        glm::equal(grid.nearest(dragged), Vec3{0}));
    }

    VertexTool& m_tool;
    std::vector<Brush> m_brushes;
    bool m_adds;
    Polygon m_corners;
    Handles m_vertices;
    Polygon m_chosenBefore;
    Polygon m_chosenAtStart;
    Vec3 m_grabbed;
    DragPoint m_handle;
};

std::unique_ptr<Gesture> VertexTool::startDrag(const Pointer& pointer)
{
    const Handles all = handles();
    const Polygon before = m_chosen;
    if (const std::vector<Handle> under = handlesAt(all, pointer); !under.empty()) {
        if (!isChosen(under.front())) {
            click(pointer);
        }
        return std::make_unique<Drag>(*this, pointer, under.front().middle, before);
    }
    if (const std::optional<Pick> face =
            pointer.shift && m_kind == ToolKind::Vertex ? pickSelectedFace(m_bench.document, pointer) : std::nullopt) {
        return std::make_unique<Drag>(*this, pointer, m_bench.grid.nearestOnPlane(face->point, face->normal), before,
                                      m_bench.document.map().brush(face->id));
    }
    const auto chooseInside = [this, all, kept = pointer.control ? before : Polygon()](const InMarquee& isInside) {
        m_chosen = kept;
        for (const auto& [place, handle] : all) {
            m_chosen.insert(m_chosen.end(), isInside(handle.middle) ? 1 : 0, handle.middle);
        }
        return Document::tr("%1 chosen").arg(m_chosen.size());
    };
    return all.empty() ? nullptr : startMarquee(pointer, chooseInside, [this, before] { m_chosen = before; });
}

} // namespace

std::unique_ptr<Tool> makeVertexTool(Workbench& bench, ToolKind kind)
{
    return std::make_unique<VertexTool>(bench, kind);
}

} // namespace brushwalk
