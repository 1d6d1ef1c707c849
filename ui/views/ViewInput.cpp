#include "ui/views/ViewInput.h"

#include "ui/widgets/MenuEntries.h"
#include "ui/widgets/Theme.h"
#include "ui/workspace/FileDrop.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>

#include <utility>

namespace brushwalk {
namespace {

constexpr double clickPixels = 4;

/// Right, up the screen and towards the viewer, as `Viewpoint::worldDirectionOf` takes them.
std::optional<Vec3> nudgeOf(int key)
{
    switch (key) {
    case Qt::Key_Left:
        return Vec3{-1, 0, 0};
    case Qt::Key_Right:
        return Vec3{1, 0, 0};
    case Qt::Key_Up:
        return Vec3{0, 1, 0};
    case Qt::Key_Down:
        return Vec3{0, -1, 0};
    case Qt::Key_PageUp:
        return Vec3{0, 0, 1};
    case Qt::Key_PageDown:
        return Vec3{0, 0, -1};
    default:
        return std::nullopt;
    }
}

Qt::KeyboardModifier modifierOf(int key)
{
    switch (key) {
    case Qt::Key_Shift:
        return Qt::ShiftModifier;
    case Qt::Key_Control:
        return Qt::ControlModifier;
    case Qt::Key_Alt:
    case Qt::Key_Meta: // X11's name for Alt while Shift is held.
        return Qt::AltModifier;
    default:
        return Qt::NoModifier;
    }
}

} // namespace

ViewInput::ViewInput(Workspace& workspace, QWidget* view, std::function<Viewpoint()> viewpoint)
    : m_workspace(workspace), m_view(view), m_viewpoint(std::move(viewpoint))
{
}

Pointer ViewInput::pointerAt(const QPointF& position) const
{
    return {m_viewpoint(),
            {position.x(), position.y()},
            m_modifiers.testFlag(Qt::ShiftModifier),
            m_modifiers.testFlag(Qt::ControlModifier),
            m_modifiers.testFlag(Qt::AltModifier)};
}

void ViewInput::refresh()
{
    if (m_position && (m_holdsButton || !m_workspace.tools.isPressed())) {
        m_workspace.tools.move(pointerAt(*m_position));
    }
}

bool ViewInput::bringsKeyboard(const QEvent& event) const
{
    return event.type() == QEvent::Enter && m_view->isActiveWindow() && !m_workspace.isPlaying() &&
           !m_workspace.tools.isPressed() && !isTypingInField() && QApplication::activePopupWidget() == nullptr;
}

bool ViewInput::handle(QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
    case QEvent::MouseButtonDblClick:
        // A widget gets a double click in place of a second press; a window gets both, and the press then starts
        // afresh.
        return handleMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::Wheel:
        return handleWheel(*static_cast<QWheelEvent*>(event));
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        handleDrop(*static_cast<QDropEvent*>(event));
        return true;
    case QEvent::DragLeave:
        m_workspace.tools.setPlacing({});
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Enter:
        // A view may appear under a still mouse, and commands act on the view that the tools saw last.
        if (!m_workspace.tools.isPressed()) {
            m_position = static_cast<QEnterEvent*>(event)->position();
            refresh();
        }
        return false;
    case QEvent::Leave:
        if (!m_workspace.tools.isPressed()) {
            m_position.reset();
        }
        m_workspace.tools.leave();
        return false;

    default:
        return false;
    }
}

bool ViewInput::handleMouse(const QMouseEvent& event)
{
    ToolBox& tools = m_workspace.tools;
    m_position = event.position();
    m_modifiers = event.modifiers();
    if (event.type() == QEvent::MouseMove) {
        m_rightDragged =
            m_rightDragged || (m_rightPress && (*m_position - *m_rightPress).manhattanLength() > clickPixels);
        if (m_holdsButton && !event.buttons().testFlag(Qt::LeftButton)) {
            m_holdsButton = false;
            // The release went to another window.
            m_workspace.document.interruptGesture();
        }
        refresh();
        return false;
    }
    const bool pressed = event.type() != QEvent::MouseButtonRelease;
    if (pressed) {
        commitFocusedField();
    }
    if (event.button() == Qt::LeftButton) {
        m_holdsButton = pressed;
    }
    if (event.button() == Qt::LeftButton && pressed) {
        tools.press(pointerAt(*m_position), event.type() == QEvent::MouseButtonDblClick);
    } else if (event.button() == Qt::LeftButton) {
        tools.release(pointerAt(*m_position));
    } else if (event.button() == Qt::RightButton && pressed) {
        m_rightPress = m_position;
        m_rightDragged = false;
    } else if (event.button() == Qt::RightButton) {
        if (std::exchange(m_rightPress, std::nullopt) && !m_rightDragged && tools.isEnabled() && !tools.isPressed()) {
            showMenu(event);
        }
    }
    return event.button() == Qt::LeftButton;
}

bool ViewInput::handleKey(const QKeyEvent& event)
{
    const bool pressed = event.type() == QEvent::KeyPress;
    if (const Qt::KeyboardModifier modifier = modifierOf(event.key()); modifier != Qt::NoModifier) {
        m_modifiers.setFlag(modifier, pressed);
        refresh();
        return false;
    }
    const std::optional<Vec3> step = nudgeOf(event.key());
    if (step && pressed && !event.modifiers().testFlag(Qt::AltModifier)) {
        const bool control = event.modifiers().testFlag(Qt::ControlModifier);
        if (m_workspace.document.focus().faces.empty()) {
            m_workspace.tools.nudge(m_viewpoint().worldDirectionOf(*step), control);
        } else {
            const Stride stride = event.modifiers().testFlag(Qt::ShiftModifier) ? Stride::Coarse : Stride::Usual;
            m_workspace.tools.nudgeTexture(m_viewpoint(), *step, control ? Stride::Fine : stride);
        }
    }
    return step.has_value();
}

bool ViewInput::handleWheel(const QWheelEvent& event)
{
    constexpr int notch = 120;
    if (!event.modifiers().testFlag(Qt::ControlModifier)) {
        return false;
    }
    m_wheelRest += event.angleDelta().y();
    if (const int notches = m_wheelRest / notch; notches != 0) {
        m_wheelRest %= notch;
        m_workspace.tools.drill(pointerAt(event.position()), notches);
    }
    return true;
}

void ViewInput::handleDrop(QDropEvent& event)
{
    ToolBox& tools = m_workspace.tools;
    const std::string className = event.mimeData()->data(entityMimeType).toStdString();
    if (!tools.isEnabled() ||
        (className.empty() && !event.mimeData()->hasText() && !event.mimeData()->hasFormat(fileMimeType))) {
        event.ignore();
        return;
    }
    event.setDropAction(Qt::CopyAction);
    event.accept();
    const Pointer pointer = pointerAt(event.position());
    if (event.type() != QEvent::Drop) {
        tools.setPlacing(className);
        tools.move(pointer);
    } else if (!className.empty()) {
        tools.addEntityAt(pointer, className);
    } else if (!placeFromShelf(m_workspace, *event.mimeData(), pointer)) {
        m_workspace.pasteText(event.mimeData()->text(), QMenu::tr("What was dropped"), pointer);
    }
}

void ViewInput::showMenu(const QMouseEvent& event)
{
    auto* menu = new QMenu(m_view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto adder = [this, pointer = pointerAt(event.position())](std::string_view className) {
        return [this, pointer, className] { m_workspace.tools.addEntityAt(pointer, std::string(className)); };
    };
    menu->addAction(icon("spawn"), QMenu::tr("Add &Spawn Here"), menu, adder("spawn"));
    QMenu* const others = menu->addMenu(QMenu::tr("Add &Other Here"));
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBePoint() && definition.role != Role::Spawn) {
            describeClass(others->addAction(QString::fromUtf8(definition.name), menu, adder(definition.name)),
                          definition);
        }
    }
    const ContextActions& shared = m_workspace.contextActions;
    menu->addAction(shared.makeEntity);
    menu->addSeparator();
    menu->addActions({shared.group, shared.ungroup, shared.moveToLayer, shared.hide, shared.isolate});
    menu->addSeparator();
    menu->addActions({shared.duplicate, shared.remove, shared.frame, shared.playFromCamera});
    menu->popup(event.globalPosition().toPoint());
}

} // namespace brushwalk
