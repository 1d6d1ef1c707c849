#pragma once

#include "ui/workspace/Workspace.h"

#include <QPointF>

class QDropEvent;
class QEvent;
class QKeyEvent;
class QMouseEvent;
class QWheelEvent;
class QWidget;

namespace brushwalk {

/// What is dragged from the entity palette: the name of a class.
inline constexpr const char* entityMimeType = "application/x-brushwalk-entity";

/// The input that every view treats alike: the left button, drilling, drops, the keys that nudge, and the context menu.
class ViewInput {
public:
    ViewInput(Workspace& workspace, QWidget* view, std::function<Viewpoint()> viewpoint);

    /// Returns whether the event is used up.
    bool handle(QEvent* event);
    /// Tells the tools again where the mouse points, after the camera has moved under it.
    void refresh();
    /// Whether the event brings the mouse into the view at a time when the keyboard should follow it.
    bool bringsKeyboard(const QEvent& event) const;
    /// Whether the right button has moved too far since its press to open the menu.
    bool rightButtonDragged() const { return m_rightDragged; }
    /// Keeps the right button's release from opening the menu.
    void claimRightButton() { m_rightDragged = true; }

    Pointer pointerAt(const QPointF& position) const;

private:
    bool handleMouse(const QMouseEvent& event);
    bool handleKey(const QKeyEvent& event);
    bool handleWheel(const QWheelEvent& event);
    void handleDrop(QDropEvent& event);
    void showMenu(const QMouseEvent& event);

    Workspace& m_workspace;
    QWidget* m_view;
    std::function<Viewpoint()> m_viewpoint;
    std::optional<QPointF> m_position;
    Qt::KeyboardModifiers m_modifiers;
    /// The left button went down in this view. Another view must not steer or end its drag.
    bool m_holdsButton = false;
    std::optional<QPointF> m_rightPress;
    bool m_rightDragged = false;
    /// Eighths of a degree that do not yet make a notch.
    int m_wheelRest = 0;
};

} // namespace brushwalk
