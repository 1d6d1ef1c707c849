#include "runtime/play/PointerLock.h"

#include <QCursor>
#include <QGuiApplication>

#include <algorithm>
#include <utility>

namespace brushwalk {
namespace {

/// Recentring on every event miscounts fast movement, so the pointer may stray this far first.
constexpr int leashPixels = 150;

} // namespace

bool PointerLock::isPossible()
{
    return QGuiApplication::platformName() == "xcb" || QGuiApplication::platformName() == "windows";
}

QString PointerLock::advice()
{
    return QObject::tr("On %1 the mouse cannot be captured: drag to look, or use XWayland with QT_QPA_PLATFORM=xcb")
        .arg(QGuiApplication::platformName().startsWith("wayland") ? "Wayland" : QGuiApplication::platformName());
}

PointerLock::PointerLock(QWindow* window) : m_window(window), m_before(QCursor::pos()), m_last(m_before)
{
    window->setCursor(Qt::BlankCursor);
    window->setMouseGrabEnabled(true);
    recenter();
}

PointerLock::~PointerLock()
{
    if (m_window) {
        m_window->setMouseGrabEnabled(false);
        m_window->unsetCursor();
        QCursor::setPos(m_before);
    }
}

QPoint PointerLock::center() const
{
    return m_window->mapToGlobal(QPoint(m_window->width() / 2, m_window->height() / 2));
}

void PointerLock::recenter()
{
    const int leash = std::min({leashPixels, m_window->width() / 3, m_window->height() / 3});
    if (!m_jumping && (m_last - center()).manhattanLength() > leash) {
        m_jumping = true;
        QCursor::setPos(center());
    }
}

QPoint PointerLock::movementTo(const QPoint& position)
{
    // Events from before the warp may still be queued, and Qt may merge the warp with the movement after it. So the
    // warp is recognised by an event that is no further from the centre than from the event before it.
    if (m_jumping && (position - center()).manhattanLength() <= (position - m_last).manhattanLength()) {
        m_jumping = false;
        m_last = center();
    }
    const QPoint movement = position - std::exchange(m_last, position);
    recenter();
    return movement;
}

} // namespace brushwalk
