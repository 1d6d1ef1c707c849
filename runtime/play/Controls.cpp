#include "runtime/play/Controls.h"

#include "runtime/geometry/Angles.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QMouseEvent>

#include <utility>

namespace brushwalk {

Controls::Controls(QWindow* window, bool mouseLook, PlaySettings settings)
    : m_window(window), m_mouseLook(mouseLook), m_settings(std::move(settings)), m_wantsCapture(mouseLook)
{
    m_settings = m_settings.byPosition(m_layout);
    window->installEventFilter(this);
}

void Controls::setEnabled(bool enabled)
{
    letGo();
    m_isEnabled = enabled;
    m_wantsCapture = enabled && m_mouseLook;
    m_stalePadButtons = readGamepads(0).buttons;
}

void Controls::letGo()
{
    m_keys.releaseAll();
    m_buttons = m_clicked = {};
    m_pixelsMoved = {};
    m_lock.reset();
}

Input Controls::take(const Player& player)
{
    if (m_wantsCapture && PointerLock::isPossible() && m_window->isExposed() && m_window->isActive()) {
        m_wantsCapture = false;
        m_lock.emplace(m_window);
    }
    const PadState pad = QGuiApplication::focusWindow() == m_window ? readGamepads(m_settings.padDeadZone) : PadState();
    m_stalePadButtons &= pad.buttons;
    const Qt::MouseButtons buttons = m_buttons | std::exchange(m_clicked, {});
    const auto held = [&](Command command) {
        return std::ranges::any_of(m_settings.bindings.of(command), [&](const Control& control) {
            if (control.device == Control::Device::Pad) {
                return pad.buttons.test(control.code) && !m_stalePadButtons.test(control.code);
            }
            return control.device == Control::Device::Key
                       ? m_keys.isDown(control.code)
                       : buttons.testFlag(static_cast<Qt::MouseButton>(control.code));
        });
    };
    const auto axis = [&](Command positive, Command negative, double stick) {
        return std::clamp((held(positive) ? 1.0 : 0.0) - (held(negative) ? 1.0 : 0.0) + stick, -1.0, 1.0);
    };

    using enum Command;
    const QPoint moved = std::exchange(m_pixelsMoved, {});
    const double degreesPerPixel = player.mouseSensitivity * m_settings.mouseSensitivity * degreesPerRadian;
    Input input{.yaw = -moved.x() * degreesPerPixel,
                .pitch = (m_settings.invertMouse ? moved.y() : -moved.y()) * degreesPerPixel,
                .run = held(Run) || (player.runOnLeftMouse && buttons.testFlag(Qt::LeftButton)),
                .use = held(Use),
                .reset = held(Reset),
                .swapCamera = held(SwapCamera),
                .topCamera = held(TopCamera),
                .noClip = held(NoClip)};
    const double stickPitch = m_settings.invertPad ? -pad.rightStick.y : pad.rightStick.y;
    if (player.flies()) {
        const double turn = player.turnSpeed * degreesPerRadian * secondsPerTick;
        input.forward = axis(FlyForward, FlyBack, pad.leftStick.y);
        input.yaw += axis(TurnLeft, TurnRight, -pad.leftStick.x) * turn;
        input.pitch += axis(PitchUp, PitchDown, stickPitch) * turn;
        input.roll = axis(RollRight, RollLeft, pad.rightStick.x) * turn;
    } else {
        input.forward = axis(Forward, Back, pad.leftStick.y);
        input.strafe = axis(Right, Left, pad.leftStick.x);
        input.yaw -= pad.rightStick.x * m_settings.padLookSpeed * secondsPerTick;
        input.pitch += stickPitch * m_settings.padLookSpeed * secondsPerTick;
        input.jump = held(Jump);
        input.crouch = held(Crouch);
    }
    m_keys.forgetTaps();
    return input;
}

bool Controls::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (!m_isEnabled) {
        return false;
    }
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        // Running with Ctrl held must not trigger Ctrl+S or Ctrl+D.
        event->accept();
        return true;
    case QEvent::KeyPress:
        pressKey(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::KeyRelease:
        m_keys.release(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::MouseButtonPress:
        m_buttons = static_cast<QMouseEvent*>(event)->buttons();
        m_clicked |= m_buttons;
        m_lastMouse = static_cast<QMouseEvent*>(event)->globalPosition().toPoint();
        m_wantsCapture = m_mouseLook && !m_lock;
        m_window->requestActivate();
        return true;
    case QEvent::MouseMove:
        moveMouse(static_cast<QMouseEvent*>(event)->globalPosition().toPoint());
        return true;
    case QEvent::MouseButtonRelease:
        m_buttons = static_cast<QMouseEvent*>(event)->buttons();
        return true;
    case QEvent::MouseButtonDblClick:
    case QEvent::Wheel:
    case QEvent::ContextMenu:
        return true;
    case QEvent::FocusOut:
        letGo();
        return false;
    default:
        return false;
    }
}

void Controls::moveMouse(const QPoint& position)
{
    if (m_lock) {
        m_pixelsMoved += m_lock->movementTo(position);
    } else if (m_mouseLook && m_buttons != Qt::NoButton && !PointerLock::isPossible()) {
        m_pixelsMoved += position - std::exchange(m_lastMouse, position);
    }
}

void Controls::pressKey(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Escape) {
        if (!event.isAutoRepeat()) {
            emit escapePressed();
        }
    } else if (event.key() != Qt::Key_Tab) {
        m_keys.press(event);
        if (!m_settings.bindings.uses({Control::Device::Key, positionOf(event)}) && !event.isAutoRepeat()) {
            emit unboundKeyPressed(QKeyCombination(event.modifiers(), static_cast<Qt::Key>(shortcutKeyOf(event))));
        }
    } else if (!event.isAutoRepeat()) {
        m_wantsCapture = m_mouseLook && !m_lock;
        m_lock.reset();
    }
}

} // namespace brushwalk
