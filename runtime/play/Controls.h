#pragma once

#include "runtime/play/HeldKeys.h"
#include "runtime/play/PointerLock.h"
#include "runtime/sim/Input.h"

#include <QObject>

#include <optional>

namespace brushwalk {

/// Owns a window's keyboard and mouse for as long as it exists, and turns them into the input of each tick.
class Controls : public QObject {
    Q_OBJECT

public:
    /// Without `mouseLook` the pointer is never captured.
    Controls(QWindow* window, bool mouseLook);

    /// What is held now, and the mouse movement since the last call.
    Input take(double radiansPerPixel);
    bool pointerCaptured() const { return m_lock.has_value(); }

signals:
    void escapePressed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void pressKey(const QKeyEvent& event);

    QWindow* m_window;
    bool m_mouseLook;
    HeldKeys m_keys;
    /// Whether to capture the pointer as soon as the window can.
    bool m_wantsCapture;
    std::optional<PointerLock> m_lock;
    QPoint m_pixelsMoved;
};

} // namespace brushwalk
