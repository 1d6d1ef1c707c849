#include "editor/tools/ToolBox.h"

#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "editor/tools/Marks.h"
#include "editor/tools/MoveGizmo.h"
#include "editor/tools/Picking.h"
#include "editor/tools/PlaceEntity.h"
#include "runtime/map/Materials.h"
#include "runtime/sim/Narration.h"

#include <QScopedValueRollback>

#include <utility>

namespace brushwalk {
namespace {

/// A press that strays less than this is a click.
constexpr double dragPixels = 4;

std::unique_ptr<Tool> makeTool(Workbench& bench, ToolKind kind)
{
    switch (kind) {
    case ToolKind::Select:
        break;
    case ToolKind::Hull:
        return makeHullTool(bench);
    case ToolKind::Clip:
        return makeClipTool(bench);
    case ToolKind::Vertex:
    case ToolKind::Edge:
    case ToolKind::Face:
        return makeVertexTool(bench, kind);
    case ToolKind::Rotate:
        return makeRotateTool(bench);
    case ToolKind::Scale:
    case ToolKind::Shear:
        return makeBoundsTool(bench, kind);
    case ToolKind::Ruler:
        return makeRulerTool(bench);
    case ToolKind::Probe:
        return makeProbeTool(bench);
    case ToolKind::RouteBox:
        return makeRouteBoxTool(bench);
    case ToolKind::Spot:
        return makeSpotTool(bench);
    case ToolKind::Terrain:
        return makeTerrainTool(bench);
    }
    return nullptr;
}

} // namespace

ToolBox::ToolBox(Document& document) : m_bench{document}
{
    connect(&document, &Document::gestureInterrupted, this, &ToolBox::dropGesture);
    connect(&document, &Document::statusChanged, this, &ToolBox::followDocument);
    connect(&document, &Document::selectionChanged, this, [this] { m_takeTarget = nullptr; });
    connect(&document, &Document::replaced, this, [this] {
        m_bench.reference = Workbench{m_bench.document}.reference;
        m_bench.run.clear();
        m_turnPivot = {};
        m_bench.probe = ProbeOptions::like(m_bench.document.map().player());
        // A material that is not built in came from the previous map's sources.
        setMaterial(isBuiltInMaterial(m_bench.material) ? m_bench.material : std::string());
        choose(ToolKind::Select);
    });
}

void ToolBox::press(const Pointer& pointer, bool isSecond)
{
    if (m_enabled) {
        m_bench.document.interruptGesture();
        m_pressed = pointer;
        m_isSecondPress = isSecond;
    }
}

void ToolBox::move(const Pointer& pointer)
{
    m_hovering = true;
    if (std::exchange(m_pointer, pointer).view.flatAxis != pointer.view.flatAxis) {
        emit feedbackChanged();
    }
    if (m_pressed && m_placing.empty() && !m_takeTarget && !m_gesture &&
        glm::length(pointer.pixel - m_pressed->pixel) >= dragPixels) {
        m_gesture = tool().startDrag(*m_pressed);
        if (!m_gesture) {
            // The gizmo shows only with the select tool, and must not be grabbed unseen.
            const QScopedValueRollback unseen(m_bench.showsGizmo, false);
            m_gesture = m_bench.document.selection().empty() ? startObjectMarquee(m_bench, *m_pressed)
                                                             : m_selectTool->startDrag(*m_pressed);
        }
    }
    show(m_gesture ? m_gesture->update(pointer) : Gesture::Feedback());
}

void ToolBox::release(const Pointer& pointer)
{
    if (!m_pressed) {
        return;
    }
    move(pointer);
    const Pointer pressed = *std::exchange(m_pressed, std::nullopt);
    if (const std::unique_ptr<Gesture> finished = std::move(m_gesture)) {
        const QString status = m_feedback.status;
        m_bench.document.commitPreview(finished->name());
        const Result<void> edited = finished->editOnRelease();
        finished->finish();
        // A refusal would otherwise vanish with the drag.
        if (!edited) {
            report(edited);
        } else if (isRefusedText(status)) {
            emit refused(status);
        }
    } else if (m_takeTarget) {
        if (const Id entity = pickEntity(m_bench.document, pointer); entity != noId) {
            std::exchange(m_takeTarget, nullptr)(entity);
        } else {
            emit refused(tr("No entity is there. Click a door, a counter or another entity, or press Esc"));
        }
    } else if (!m_placing.empty()) {
        addEntityAt(pointer, std::string(m_placing));
    } else {
        const auto click = m_isSecondPress ? &Tool::doubleClick : &Tool::click;
        if (!m_tool || !(*m_tool.*click)(pressed)) {
            (*m_selectTool.*click)(pressed);
        }
    }
    followDocument();
}

void ToolBox::leave()
{
    if (!m_pressed) {
        m_hovering = false;
        show();
    }
}

void ToolBox::drill(const Pointer& pointer, int steps)
{
    if (tool().turnWheel(steps)) {
        followDocument();
        emit toolChanged();
        return;
    }
    Document& document = m_bench.document;
    std::vector<Id> targets;
    for (const Pick& pick : m_enabled && !m_pressed ? pickAll(document, pointer) : std::vector<Pick>()) {
        if (const Id target = clickTarget(document, pick.id); std::ranges::count(targets, target) == 0) {
            targets.push_back(target);
        }
    }
    if (targets.empty()) {
        return;
    }
    Selection selection = document.selection();
    const auto held = std::ranges::find_if(targets, [&](Id id) { return selection.contains(id); });
    const auto index = held == targets.end()
                           ? 0
                           : std::clamp(held - targets.begin() + steps, std::ptrdiff_t{0}, std::ssize(targets) - 1);
    selection.erase(held == targets.end() ? noId : *held);
    selection.insert(targets[index]);
    document.select(selection);
}

bool ToolBox::escape()
{
    Document& document = m_bench.document;
    if (m_pressed) {
        document.interruptGesture();
    } else if (!m_placing.empty() || m_takeTarget) {
        setPlacing({});
    } else if (tool().backOut()) {
        followDocument();
    } else if (m_tool) {
        choose(ToolKind::Select);
    } else if (!document.selection().empty() || !document.focus().faces.empty()) {
        document.select({});
    } else if (document.map().entity(document.focus().openGroup) != nullptr) {
        closeGroup(document);
    } else {
        return false;
    }
    return true;
}

void ToolBox::confirm()
{
    m_bench.document.interruptGesture();
    report(tool().confirm());
}

void ToolBox::report(const Result<void>& result)
{
    followDocument();
    if (!result) {
        emit refused(QString::fromStdString(result.error().text()));
    }
}

void ToolBox::choose(ToolKind kind)
{
    m_bench.document.interruptGesture();
    m_placing.clear();
    m_takeTarget = nullptr;
    m_kind = kind;
    m_tool = makeTool(m_bench, kind);
    followDocument();
    emit toolChanged();
}

void ToolBox::setEnabled(bool enabled)
{
    m_enabled = enabled;
    setPlacing({});
}

void ToolBox::setPlacing(const std::string& className)
{
    m_bench.document.interruptGesture();
    m_placing = className;
    m_takeTarget = nullptr;
    followDocument();
}

void ToolBox::pickTarget(std::function<void(Id entity)> take)
{
    setPlacing({});
    m_takeTarget = std::move(take);
    followDocument();
}

void ToolBox::setGrid(const Grid& grid)
{
    m_bench.grid = grid;
    m_bench.grid.size = std::clamp(grid.size, Grid::finest, Grid::coarsest);
    emit gridChanged();
}

void ToolBox::setMaterial(const std::string& material)
{
    m_bench.material = material;
    emit materialChanged();
    followDocument();
}

void ToolBox::setLocks(const TextureLocks& locks)
{
    m_bench.locks = locks;
    followDocument();
}

void ToolBox::setShape(const ShapeOptions& shape)
{
    m_bench.shape = shape;
    m_bench.shape.sides = std::clamp(shape.sides, ShapeOptions::fewestSides, ShapeOptions::mostSides);
    m_bench.shape.thickness = std::clamp(shape.thickness, Grid::finest, worldLimit);
    m_bench.shape.riser = std::clamp(shape.riser, 0.0, worldLimit);
    m_bench.document.select({});
    choose(ToolKind::Select);
}

void ToolBox::setClipKeep(ClipKeep keep)
{
    m_bench.clipKeep = keep;
    followDocument();
    emit toolChanged();
}

void ToolBox::setPivot(const Vec3& pivot)
{
    tool().setPivot(pivot);
    followDocument();
}

void ToolBox::setProbe(const ProbeOptions& probe)
{
    m_bench.probe = probe;
    m_bench.probe.size = glm::clamp(probe.size, 0.0, worldLimit);
    m_bench.probe.radius = std::clamp(probe.radius, 0.0, worldLimit);
    followDocument();
    emit toolChanged();
}

void ToolBox::setTerrain(const TerrainOptions& options)
{
    m_bench.terrain = options.withinLimits();
    followDocument();
    emit toolChanged();
}

void ToolBox::setPoses(std::vector<PosedEntity> poses)
{
    if (poses != m_bench.poses) {
        m_bench.poses = std::move(poses);
        followDocument();
    }
}

void ToolBox::setShowsGizmo(bool shown)
{
    m_bench.showsGizmo = shown;
    followDocument();
}

Overlay ToolBox::gizmoIn(const Viewpoint& view) const
{
    return m_enabled && !m_tool && !m_gesture && m_placing.empty() && !m_takeTarget
               ? moveGizmoIn(m_bench, view, m_hovering ? std::optional(m_pointer) : std::nullopt)
               : Overlay();
}

QString ToolBox::hint() const
{
    if (m_gesture) {
        return m_feedback.status + tr("  ·  Esc: cancel");
    }
    if (m_takeTarget) {
        return tr("Click the entity in any view  ·  Esc: cancel");
    }
    if (!m_placing.empty()) {
        return tr("Click to place the %1  ·  Esc: cancel").arg(QString::fromStdString(m_placing));
    }
    if (m_tool || !m_bench.document.selection().empty() || !m_bench.document.focus().faces.empty()) {
        return tool().hint();
    }
    return tool().hint() +
           (m_pointer.view.flatAxis ? tr("  ·  Right drag: pan  ·  Wheel: zoom") : tr("  ·  Right drag: look"));
}

void ToolBox::dropGesture()
{
    m_pressed.reset();
    if (const std::unique_ptr<Gesture> dropped = std::move(m_gesture)) {
        dropped->cancel();
        m_bench.document.cancelPreview();
        show();
    }
}

void ToolBox::show(Gesture::Feedback feedback)
{
    if (m_enabled && !m_placing.empty() && m_hovering) {
        addPlacingMark(feedback.overlay, m_bench.document, m_placing, placementAt(m_bench, m_pointer, m_placing));
    } else if (m_takeTarget) {
        const Id entity = m_hovering ? pickEntity(m_bench.document, m_pointer) : noId;
        if (const Bounds bounds = entity != noId ? boundsOf(m_bench.document.map(), {entity}) : Bounds::none();
            !bounds.isNone()) {
            feedback.overlay.addEdges(bounds, {handleColor, 3, true});
            feedback.overlay.tags.push_back(
                {bounds.center(), handleColor, labelOf(*m_bench.document.map().entity(entity))});
        }
    } else if (m_enabled) {
        Overlay marks = tool().marks(m_pointer, m_hovering && !m_gesture);
        marks.append(feedback.overlay);
        if (!m_tool && !m_gesture && m_showsDimensions) {
            marks.append(dimensionMarks(m_bench.selected));
        }
        feedback.overlay = std::move(marks);
    }
    if (feedback.status != m_feedback.status || feedback.overlay != m_feedback.overlay) {
        m_feedback = std::move(feedback);
        emit feedbackChanged();
    }
}

void ToolBox::followDocument()
{
    const Document& document = m_bench.document;
    m_bench.selected = boundsOf(document.map(), document.selection());
    const bool hasBrushes = !m_bench.selected.isNone() && hasBrushesIn(document.map(), document.selection());
    // An instance or a terrain has no brushes of its own.
    const auto hasMembers = [&](Id id) { return !document.map().membersOf(id).empty(); };
    m_showsDimensions =
        hasBrushes || (!m_bench.selected.isNone() && std::ranges::any_of(document.selection(), hasMembers));
    if (hasBrushes) {
        m_bench.reference = m_bench.selected;
    }
    // What is drawn next must not vanish as soon as it is deselected.
    if (const std::optional<Section>& section = document.filter().section;
        section && !section->reaches(m_bench.reference)) {
        m_bench.reference =
            m_bench.reference.moved(axisVector(section->axis) * (section->low - m_bench.reference.min[section->axis]));
    }
    m_bench.run.followHistory();
    m_turnPivot = m_turnPivot.step == document.history().index() ? m_turnPivot : TurnPivot();
    if (!m_gesture) {
        show();
    }
    emit feedbackChanged();
}

} // namespace brushwalk
