#include "editor/document/Grouping.h"
#include "editor/document/InstanceEdits.h"
#include "editor/document/Selecting.h"
#include "editor/tools/CopyTexture.h"
#include "editor/tools/Marks.h"
#include "editor/tools/MoveGizmo.h"
#include "editor/tools/Picking.h"
#include "editor/tools/SpotCone.h"
#include "editor/tools/Tool.h"
#include "runtime/base/Text.h"

#include <utility>

namespace brushwalk {
namespace {

/// Selects, draws, moves and resizes, with no change of tool.
class SelectTool : public Tool {
public:
    explicit SelectTool(Workbench& bench) : m_bench(bench), m_document(bench.document) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        if (copiesTexture(m_document, pointer)) {
            return startCopyTexture(m_document, pointer);
        }
        if (m_document.selection().empty() && !pointer.control) {
            return startDrawShape(m_bench, pointer);
        }
        std::unique_ptr<Gesture> gesture =
            pointer.shift ? startPushFace(m_bench, pointer) : startTurnSpawn(m_bench, pointer);
        if (!gesture) {
            gesture = startDragCone(m_bench, pointer);
        }
        if (!gesture) {
            gesture = startGizmoMove(m_bench, pointer);
        }
        if (!gesture) {
            gesture = startMove(m_bench, pointer);
        }
        if (!gesture && pointer.control && !pointer.shift && pickFirst(m_document, pointer)) {
            gesture = startPaintSelection(m_bench, pointer);
        }
        return gesture ? std::move(gesture) : startObjectMarquee(m_bench, pointer);
    }

    bool click(const Pointer& pointer) override
    {
        m_copyStep.reset();
        if (copiesTexture(m_document, pointer)) {
            const int before = m_document.history().index();
            copyTextureTo(m_document, pointer, false);
            m_copyStep = m_document.history().index() > before ? std::optional(before + 1) : std::nullopt;
            return true;
        }
        if (pointer.shift) {
            const std::optional<Pick> pick = pickFace(m_document, pointer);
            FaceSelection faces = pointer.control ? m_document.focus().faces : FaceSelection();
            if (pick && faces.erase({pick->id, pick->face}) == 0) {
                faces.insert({pick->id, pick->face});
            }
            m_document.selectFaces(faces);
            return true;
        }
        Selection selection = pointer.control ? m_document.selection() : Selection{};
        if (const std::optional<Pick> pick = pickFirst(m_document, pointer);
            pick && selection.erase(clickTarget(m_document, pick->id)) == 0) {
            selection.insert(clickTarget(m_document, pick->id));
        }
        m_document.select(selection);
        return true;
    }

    bool doubleClick(const Pointer& pointer) override
    {
        const Map& map = m_document.map();
        const std::optional<Pick> pick = pointer.shift ? pickFace(m_document, pointer) : pickFirst(m_document, pointer);
        // Shift+Alt on the selected face itself, which the first click may have selected, means its flat surface.
        if (copiesTexture(m_document, pointer) &&
            !(pick && pointer.shift && m_document.focus().faces.contains({pick->id, pick->face}))) {
            if (std::exchange(m_copyStep, std::nullopt) == m_document.history().index()) {
                m_document.undo();
            }
            copyTextureTo(m_document, pointer, true);
        } else if (pick && pointer.shift) {
            FaceSelection faces =
                pointer.alt ? surfaceAround(m_document, {pick->id, pick->face}) : facesOf(*map.brush(pick->id));
            if (pointer.control) {
                faces.insert(m_document.focus().faces.begin(), m_document.focus().faces.end());
            }
            m_document.selectFaces(faces);
        } else if (!pick && map.entity(m_document.focus().openGroup) != nullptr) {
            closeGroup(m_document);
        } else if (!pick || pointer.control) {
            return click(pointer);
        } else if (const Id target = clickTarget(m_document, pick->id); target != map.sourceOf(pick->id)) {
            openGroup(m_document, target);
        } else if (map.entity(target) != nullptr && map.entity(target)->isInstance()) {
            if (const Result<void> opened = openInstance(m_document, target); !opened) {
                emit m_document.message(QString::fromStdString(opened.error().text()));
            }
        } else {
            // A double click selects a brush's entity, unless that is part of the static world.
            const Entity* const owner = map.entity(target) == nullptr ? map.entity(map.holderOf(target)) : nullptr;
            m_document.select({owner != nullptr && owner->role() != Role::WorldPart ? owner->id : target});
        }
        return true;
    }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        if (!hovering) {
            return {};
        }
        if (copiesTexture(m_document, pointer)) {
            return hoverCopyTexture(m_document, pointer);
        }
        Overlay overlay = pointer.shift ? hoverPushFace(m_bench, pointer) : hoverTurnSpawn(m_bench, pointer);
        if (overlay.lines.empty()) {
            overlay = hoverDragCone(m_bench, pointer);
        }
        if (overlay.lines.empty()) {
            overlay = hoverMoveGizmo(m_bench, pointer);
        }
        if (const std::optional<Pick> pick = overlay.lines.empty() ? pickFirst(m_document, pointer) : std::nullopt;
            pick && !covers(m_document.map(), m_document.selection(), pick->id)) {
            overlay = hoverMarks(m_document, clickTarget(m_document, pick->id));
        }
        return overlay;
    }

    QString hint() const override
    {
        const Selection& selection = m_document.selection();
        if (const std::size_t faces = m_document.focus().faces.size(); faces > 0) {
            return Document::tr("Arrows, PgUp, PgDn: slide, turn (Shift: coarse, Ctrl: fine)  ·  ") +
                   (faces == 1 ? Document::tr("Alt+click, drag, double click: copy the texture (Shift: wrap, Ctrl: "
                                              "material only)  ·  Ctrl+Shift+click: add a face")
                               : Document::tr("Ctrl+Shift+click: add a face  ·  Shift+double click: the brush, or "
                                              "with Alt the surface  ·  Ctrl+J: bridge"));
        }
        if (selection.empty()) {
            const QString shape =
                QString::fromStdString(lowerCase(shapeNames.at(static_cast<std::size_t>(m_bench.shape.kind))));
            return Document::tr("Drag: draw (%1)  ·  Click: select  ·  Shift+click: a face  ·  Ctrl+Shift+drag: "
                                "marquee")
                       .arg(shape) +
                   (m_document.map().entity(m_document.focus().openGroup) != nullptr
                        ? Document::tr("  ·  Esc: close the group")
                        : QString());
        }
        if (selection.size() == 1 && !instancesIn(m_document).empty()) {
            return Document::tr("Drag: move  ·  Double click: edit in place  ·  Ctrl+drag: copy  ·  Esc: deselect");
        }
        if (onlySelectedSpotLight(m_document) != nullptr) {
            return Document::tr("Drag: move  ·  Drag the middle handle: aim  ·  Drag the rim: widen  ·  Esc: deselect");
        }
        if (onlySelectedSpawn(m_document) != nullptr) {
            return Document::tr("Drag: move  ·  Drag the ring: turn  ·  Ctrl+drag: copy  ·  F5: play from this spawn  "
                                "·  Esc: deselect");
        }
        return Document::tr("Drag: move  ·  Shift+drag: push a face  ·  Ctrl+Shift+drag: extrude  ·  Ctrl+drag: copy  "
                            "·  Ctrl+wheel: select behind  ·  Esc: deselect, to draw");
    }

private:
    Workbench& m_bench;
    Document& m_document;
    /// The undo step of a click that copied a texture, which a double click takes the place of.
    std::optional<int> m_copyStep;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Workbench& bench)
{
    return std::make_unique<SelectTool>(bench);
}

} // namespace brushwalk
