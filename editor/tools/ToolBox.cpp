#include "editor/tools/ToolBox.h"

#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "editor/tools/PlaceEntity.h"

#include <utility>

namespace brushwalk {
namespace {

/// A press that strays less than this is a click.
constexpr double dragPixels = 4;

} // namespace

ToolBox::ToolBox(Document& document) : m_bench{document}
{
    connect(&document, &Document::gestureInterrupted, this, &ToolBox::dropGesture);
    connect(&document, &Document::statusChanged, this, &ToolBox::noteSelection);
    connect(&document, &Document::replaced, this, [this] {
        m_bench.reference = Workbench{m_bench.document}.reference;
        setPlacing({});
    });
}

void ToolBox::press(const Pointer& pointer)
{
    if (m_enabled) {
        m_bench.document.interruptGesture();
        m_pressed = pointer;
        m_dragged = false;
    }
}

void ToolBox::move(const Pointer& pointer)
{
    if (!m_pressed || !m_placing.empty()) {
        hover(pointer);
        return;
    }
    if (!m_dragged && glm::length(pointer.pixel - m_pressed->pixel) >= dragPixels) {
        m_dragged = true;
        m_gesture = startGesture(*m_pressed);
    }
    if (m_gesture) {
        show(m_gesture->update(pointer));
    }
}

void ToolBox::release(const Pointer& pointer)
{
    if (!m_pressed) {
        return;
    }
    move(pointer);
    const Pointer pressed = *std::exchange(m_pressed, std::nullopt);
    if (const std::unique_ptr<Gesture> finished = std::move(m_gesture)) {
        m_bench.document.commitPreview(finished->name());
    } else if (!m_placing.empty()) {
        addEntityAt(pointer, std::string(m_placing));
    } else if (!m_dragged) {
        click(pressed);
    } else {
        emit refused(tr("To draw a brush, first clear the selection with Esc"));
    }
    hover(pointer);
}

void ToolBox::leave()
{
    if (!m_pressed) {
        show({});
    }
}

std::unique_ptr<Gesture> ToolBox::startGesture(const Pointer& pointer)
{
    if (m_bench.document.selection().empty() && !pointer.control) {
        return startDrawBox(m_bench, pointer);
    }
    std::unique_ptr<Gesture> gesture =
        pointer.shift ? startPushFace(m_bench, pointer) : startTurnSpawn(m_bench, pointer);
    if (!gesture) {
        gesture = startMove(m_bench, pointer);
    }
    if (!gesture && pointer.control) {
        gesture = startPaintSelection(m_bench, pointer);
    }
    return gesture;
}

void ToolBox::click(const Pointer& pointer)
{
    Document& document = m_bench.document;
    Selection selection = pointer.control ? document.selection() : Selection{};
    if (const std::optional<Pick> pick = pickFirst(document, pointer); pick && selection.erase(pick->id) == 0) {
        selection.insert(pick->id);
    }
    document.select(selection);
}

void ToolBox::hover(const Pointer& pointer)
{
    Overlay overlay;
    if (!m_placing.empty()) {
        addPlacingMark(overlay, m_bench.document, m_placing, placementAt(m_bench, pointer, m_placing));
    } else if (m_enabled) {
        overlay = pointer.shift ? hoverPushFace(m_bench, pointer) : hoverTurnSpawn(m_bench, pointer);
    }
    show({{}, std::move(overlay)});
}

void ToolBox::escape()
{
    if (m_pressed) {
        m_bench.document.interruptGesture();
    } else if (!m_placing.empty()) {
        setPlacing({});
    } else {
        m_bench.document.select({});
    }
}

void ToolBox::nudge(const Vec3& direction, bool copy)
{
    if (m_enabled && !m_pressed) {
        const Vec3 offset = direction * m_bench.grid.size;
        report(copy ? duplicateSelection(m_bench.document, offset) : moveSelection(m_bench.document, offset));
    }
}

void ToolBox::addEntityAt(const Pointer& pointer, const std::string& className)
{
    const Placement placement = placementAt(m_bench, pointer, className);
    setPlacing({});
    report(addEntity(m_bench.document, className, placement.position, placement.yaw));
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
    emit feedbackChanged();
}

void ToolBox::setGrid(const Grid& grid)
{
    m_bench.grid = grid;
    m_bench.grid.size = std::clamp(grid.size, Grid::finest, Grid::coarsest);
    emit gridChanged();
}

QString ToolBox::hint() const
{
    if (m_gesture) {
        return m_feedback.status + tr("  ·  Esc: cancel");
    }
    if (!m_placing.empty()) {
        return tr("Click to place the %1  ·  Esc: cancel").arg(QString::fromStdString(m_placing));
    }
    if (m_bench.document.selection().empty()) {
        return tr("Drag: draw a brush  ·  Click: select  ·  Right drag: look  ·  WASD, Q, X: fly  ·  F5: play");
    }
    if (onlySelectedSpawn(m_bench.document) != nullptr) {
        return tr(
            "Drag: move  ·  Drag the ring: turn  ·  Ctrl+drag: copy  ·  F5: play from this spawn  ·  Esc: deselect");
    }
    return tr(
        "Drag: move  ·  Shift+drag: push or pull a face  ·  Ctrl+drag: copy  ·  Ctrl+click: add  ·  Esc: deselect");
}

void ToolBox::dropGesture()
{
    m_pressed.reset();
    m_gesture.reset();
    show({});
}

void ToolBox::show(Gesture::Feedback feedback)
{
    if (feedback.status != m_feedback.status || feedback.overlay != m_feedback.overlay) {
        m_feedback = std::move(feedback);
        emit feedbackChanged();
    }
}

void ToolBox::report(const Result<void>& result)
{
    if (!result) {
        emit refused(QString::fromStdString(result.error().what));
    }
}

void ToolBox::noteSelection()
{
    const Document& document = m_bench.document;
    const Bounds bounds = boundsOf(document.map(), document.selection());
    if (!bounds.isNone() && !brushesIn(document.map(), document.selection()).empty()) {
        m_bench.reference = bounds;
    }
    emit feedbackChanged();
}

} // namespace brushwalk
