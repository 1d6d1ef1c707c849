#pragma once

#include <QPoint>
#include <QPointer>
#include <QWindow>

namespace brushwalk {

/// Hides the pointer and keeps it in a window for as long as it exists, so that the mouse can move without end.
class PointerLock {
public:
    /// Wayland lets no program move the pointer. Make no lock there.
    static bool isPossible();
    /// A message for when the pointer cannot be locked, with a workaround.
    static QString advice();

    explicit PointerLock(QWindow* window);
    /// Puts the pointer back where it was.
    ~PointerLock();
    PointerLock(const PointerLock&) = delete;
    PointerLock& operator=(const PointerLock&) = delete;

    /// How far the user moved the mouse, given the global position of a move event.
    QPoint movementTo(const QPoint& position);

private:
    QPoint center() const;
    void recenter();

    QPointer<QWindow> m_window;
    QPoint m_before;
    QPoint m_last;
    /// The pointer has been sent to the centre, and the event that says so has not come yet.
    bool m_jumping = false;
};

} // namespace brushwalk
