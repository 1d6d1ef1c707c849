#pragma once

#include "editor/tools/Tool.h"

namespace brushwalk {

/// Turns the left mouse button into clicks and gestures of the chosen tool, for every view.
class ToolBox : public QObject {
    Q_OBJECT

public:
    explicit ToolBox(Document& document);

    /// `isSecond` marks the second press of a double click.
    void press(const Pointer& pointer, bool isSecond = false);
    /// Also to be called when a modifier or the camera changes under a still mouse.
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    /// The pointer has left the views.
    void leave();
    /// Selects the object so many places behind the selected one under the pointer, unless the tool takes
    /// the wheel.
    void drill(const Pointer& pointer, int steps);

    /// Backs out one level: the drag, placing or picking an entity, the tool's state, the tool, the selection, the open
    /// group. False when there was none left.
    bool escape();
    void confirm();
    /// Deletes the tool's chosen handles or latest point, or else the selection.
    void remove();
    /// Moves the tool's chosen handles, the selection or a copy of it by one grid step.
    void nudge(const Vec3& direction, bool copy);
    /// Moves the tool's chosen handles so that their middle is at the place.
    Result<void> moveHandlesTo(const Vec3& place);
    /// `step` is to the right or up the screen, which slides the images on the selected faces, or towards the viewer,
    /// which turns them clockwise.
    void nudgeTexture(const Viewpoint& view, const Vec3& step, Stride stride);
    Aligner aligner() const { return {m_bench.document, m_bench.imageSizes}; }
    /// Gives the material to the selection, and to new brushes from now on.
    void applyMaterial(const std::string& material);
    /// Transforms the selection or a copy of it, as one step that can be repeated.
    void transform(const QString& name, const Affine& affine, bool copy = false);
    /// Anticlockwise about a world axis or its opposite. What is on the grid stays on it.
    void turnQuarter(const Vec3& axis);
    void mirror(const Vec3& axis);
    void repeat();
    void addEntityAt(const Pointer& pointer, const std::string& className);
    /// Pastes on the surface under the pointer or, without a pointer, at the objects' original position.
    void pasteAt(const std::optional<Pointer>& pointer, const Map& pasted);
    /// Emits `refused` with the reason, if the result is a failure.
    void report(const Result<void>& result);

    ToolKind kind() const { return m_kind; }
    void choose(ToolKind kind);
    Tool& tool() const { return m_tool ? *m_tool : *m_selectTool; }
    /// While disabled, nothing here edits or selects.
    void setEnabled(bool enabled);
    bool isEnabled() const { return m_enabled; }
    /// The next click places an entity of the class. An empty name ends that.
    void setPlacing(const std::string& className);
    const std::string& placing() const { return m_placing; }
    /// The next click on an entity hands it over, and selects nothing. A change of the selection cancels that.
    void pickTarget(std::function<void(Id entity)> take);
    bool isPressed() const { return m_pressed.has_value(); }
    /// Where the mouse was last seen in a view; at first, the middle of a top view.
    const Pointer& lastPointer() const { return m_pointer; }

    const Workbench& bench() const { return m_bench; }
    const Grid& grid() const { return m_bench.grid; }
    void setGrid(const Grid& grid);
    void setMaterial(const std::string& material);
    void setLocks(const TextureLocks& locks);
    void setImageSizes(ImageSizes sizes) { m_bench.imageSizes = std::move(sizes); }
    /// Also switches to the select tool and deselects, so that the next drag draws the shape.
    void setShape(const ShapeOptions& shape);
    void setClipKeep(ClipKeep keep);
    void setPivot(const Vec3& pivot);
    void setProbe(const ProbeOptions& probe);
    void setTerrain(const TerrainOptions& options);
    void setRouteBox(const RouteBoxOptions& options) { m_bench.routeBox = options; }
    void setSpotTaker(std::function<void(const Pointer&)> take) { m_bench.takeSpot = std::move(take); }
    void setPoses(std::vector<PosedEntity> poses);
    void setEye(const Vec3& eye) { m_bench.eye = eye; }
    void setShowsGizmo(bool shown);

    /// The tool's handles, and what the gesture is doing or what a drag would grab.
    const Overlay& overlay() const { return m_feedback.overlay; }
    /// The move gizmo, for this view alone. It changes with `feedbackChanged`.
    Overlay gizmoIn(const Viewpoint& view) const;
    /// What the mouse does now.
    QString hint() const;

signals:
    void feedbackChanged();
    void gridChanged();
    /// The material for new brushes has changed.
    void materialChanged();
    /// The tool or one of its options has changed.
    void toolChanged();
    void refused(const QString& reason);

private:
    /// The pivot of the latest quarter turn, which holds until anything else is done.
    struct TurnPivot {
        Vec3 place{0};
        int step = -1;
    };

    Vec3 quarterPivot(int axis) const;
    void dropGesture();
    void show(Gesture::Feedback feedback = {});
    void followDocument();

    Workbench m_bench;
    std::unique_ptr<Tool> m_selectTool = makeSelectTool(m_bench);
    ToolKind m_kind = ToolKind::Select;
    /// Null for the select tool.
    std::unique_ptr<Tool> m_tool;
    bool m_enabled = true;
    std::string m_placing;
    std::function<void(Id)> m_takeTarget;
    Pointer m_pointer{Viewpoint::flat(1, Vec3{0}, 1, Vec2{2}), Vec2{1}};
    bool m_hovering = false;
    bool m_showsDimensions = false;
    /// Where the button went down, until it comes up or the gesture is interrupted.
    std::optional<Pointer> m_pressed;
    bool m_isSecondPress = false;
    std::unique_ptr<Gesture> m_gesture;
    Gesture::Feedback m_feedback;
    TurnPivot m_turnPivot;
};

} // namespace brushwalk
