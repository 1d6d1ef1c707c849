#pragma once

#include "runtime/map/Player.h"
#include "runtime/play/Gamepads.h"
#include "runtime/play/HeldKeys.h"
#include "runtime/play/PlaySettings.h"
#include "runtime/play/PointerLock.h"
#include "runtime/sim/Input.h"

#include <QObject>

#include <optional>

namespace brushwalk {

/// Owns a window's keyboard and mouse for as long as it exists, and turns them and the gamepads into the input of each
/// tick. Without the focus, nothing is held.
class Controls : public QObject {
    Q_OBJECT

public:
    /// Without `mouseLook` the pointer is never captured. Where it cannot be, a drag with any button looks around.
    Controls(QWindow* window, bool mouseLook, PlaySettings settings = {});

    /// What is held now, and the mouse movement since the last call.
    Input take(const Player& player);
    const PlaySettings& settings() const { return m_settings; }
    void setSettings(const PlaySettings& settings) { m_settings = settings.byPosition(m_layout); }
    /// While it is not enabled, the window's events pass it by and the pointer is free.
    void setEnabled(bool enabled);
    /// The keyboard layout as it was when the game began.
    const KeyboardLayout& layout() const { return m_layout; }
    bool pointerCaptured() const { return m_lock.has_value(); }

signals:
    void escapePressed();
    /// A key that gives no command, with the modifiers held.
    void unboundKeyPressed(QKeyCombination keys);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void letGo();
    void pressKey(const QKeyEvent& event);
    void moveMouse(const QPoint& position);

    QWindow* m_window;
    bool m_mouseLook;
    KeyboardLayout m_layout = KeyboardLayout::current();
    PlaySettings m_settings;
    HeldKeys m_keys;
    Qt::MouseButtons m_buttons;
    /// The buttons clicked since the last tick, so that no click is lost between two ticks.
    Qt::MouseButtons m_clicked;
    /// Whether to capture the pointer as soon as the window can.
    bool m_wantsCapture;
    std::optional<PointerLock> m_lock;
    QPoint m_lastMouse;
    QPoint m_pixelsMoved;
    bool m_isEnabled = true;
    /// The gamepad's buttons that were last used in a menu, until they are released.
    decltype(PadState::buttons) m_stalePadButtons;
};

} // namespace brushwalk
