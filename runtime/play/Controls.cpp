#include "runtime/play/Controls.h"

#include "runtime/geometry/Angles.h"

#include <QKeyEvent>
#include <QMouseEvent>

#include <utility>

namespace brushwalk {

Controls::Controls(QWindow* window, bool mouseLook)
    : m_window(window), m_mouseLook(mouseLook), m_wantsCapture(mouseLook)
{
    window->installEventFilter(this);
}

Input Controls::take(double radiansPerPixel)
{
    if (m_wantsCapture && m_window->isExposed() && m_window->isActive()) {
        m_wantsCapture = false;
        m_lock.emplace(m_window);
    }
    const QPoint moved = std::exchange(m_pixelsMoved, {});
    const Input input{.forward = m_keys.axis({Qt::Key_W, Qt::Key_Up}, {Qt::Key_S, Qt::Key_Down}),
                      .strafe = m_keys.axis({Qt::Key_D, Qt::Key_Right}, {Qt::Key_A, Qt::Key_Left}),
                      .yaw = -moved.x() * radiansPerPixel * degreesPerRadian,
                      .pitch = -moved.y() * radiansPerPixel * degreesPerRadian,
                      .run = m_keys.isDown(Qt::Key_Shift) || m_keys.isDown(Qt::Key_Control),
                      .jump = m_keys.isDown(Qt::Key_Space),
                      .reset = m_keys.isDown(Qt::Key_R),
                      .swapCamera = m_keys.isDown(Qt::Key_V)};
    m_keys.forgetTaps();
    return input;
}

bool Controls::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        // Running on Ctrl with S or D must not save or duplicate.
        event->accept();
        return true;
    case QEvent::KeyPress:
        pressKey(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::KeyRelease:
        m_keys.release(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::MouseButtonPress:
        m_wantsCapture = m_mouseLook && !m_lock;
        m_window->requestActivate();
        return true;
    case QEvent::MouseMove:
        if (m_lock) {
            m_pixelsMoved += m_lock->movementTo(static_cast<QMouseEvent*>(event)->globalPosition().toPoint());
        }
        return true;
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::Wheel:
    case QEvent::ContextMenu:
        return true;
    case QEvent::FocusOut:
        m_keys.releaseAll();
        m_lock.reset();
        return false;
    default:
        return false;
    }
}

void Controls::pressKey(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Escape) {
        emit escapePressed();
    } else if (event.key() != Qt::Key_Tab) {
        m_keys.press(event);
    } else if (!event.isAutoRepeat()) {
        m_wantsCapture = m_mouseLook && !m_lock;
        m_lock.reset();
    }
}

} // namespace brushwalk
