#pragma once

#include "editor/tools/Gesture.h"

namespace brushwalk {

/// Turns the left mouse button into clicks and gestures, for every view.
class ToolBox : public QObject {
    Q_OBJECT

public:
    explicit ToolBox(Document& document);

    void press(const Pointer& pointer);
    /// Also to be called when a modifier or the camera changes under a still mouse.
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    /// The pointer has left the views.
    void leave();
    /// Backs out one level: the drag, then placing an entity, then the selection.
    void escape();
    /// Moves the selection, or a copy of it, one grid step.
    void nudge(const Vec3& direction, bool copy);
    void addEntityAt(const Pointer& pointer, const std::string& className);
    /// Emits `refused` with the reason, if the edit was.
    void report(const Result<void>& result);

    /// While disabled, nothing here edits or selects.
    void setEnabled(bool enabled);
    bool isEnabled() const { return m_enabled; }
    /// The next click places a point entity of the class. An empty name ends that.
    void setPlacing(const std::string& className);
    void setPlacingSpawn(bool placing) { setPlacing(placing ? "spawn" : ""); }
    const std::string& placing() const { return m_placing; }
    bool isPressed() const { return m_pressed.has_value(); }

    const Grid& grid() const { return m_bench.grid; }
    void setGrid(const Grid& grid);
    void setMaterial(const std::string& material) { m_bench.material = material; }

    /// What the gesture is doing, or what a drag would grab.
    const Overlay& overlay() const { return m_feedback.overlay; }
    /// What the mouse does now.
    QString hint() const;

signals:
    void feedbackChanged();
    void gridChanged();
    void refused(const QString& reason);

private:
    std::unique_ptr<Gesture> startGesture(const Pointer& pointer);
    void click(const Pointer& pointer);
    void hover(const Pointer& pointer);
    void dropGesture();
    void show(Gesture::Feedback feedback);
    void noteSelection();

    Workbench m_bench;
    bool m_enabled = true;
    std::string m_placing;
    /// Where the button went down, until it comes up or the gesture is interrupted.
    std::optional<Pointer> m_pressed;
    bool m_dragged = false;
    std::unique_ptr<Gesture> m_gesture;
    Gesture::Feedback m_feedback;
};

} // namespace brushwalk
