#include "ui/views/ViewContainer.h"

#include <QFocusEvent>
#include <QGuiApplication>
#include <QPointer>
#include <QTimer>
#include <QWidget>
#include <QWindow>

namespace brushwalk {
namespace {

/// Wayland gives the keyboard to top-level windows alone, so there the keys for the view stop at its container.
class KeyForwarder : public QObject {
public:
    KeyForwarder(QWidget& container, QWindow* view) : QObject(&container), m_view(view)
    {
        container.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease ||
                           event->type() == QEvent::ShortcutOverride;
        if (m_view && (isKey || event->type() == QEvent::FocusOut)) {
            QCoreApplication::sendEvent(m_view, event);
        }
        return isKey;
    }

private:
    QPointer<QWindow> m_view;
};

/// When its window is activated, a container asks at once for its view to be activated, even if that is already under
/// way. With two windows, each request would take the keyboard from the other and cause the next, for ever. So the
/// request waits for the events behind it, and is made only if they leave it needed.
class ActivationGuard : public QObject {
public:
    ActivationGuard(QWidget& container, QWindow* view) : QObject(&container), m_container(container), m_view(view)
    {
        container.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::FocusIn ||
            static_cast<QFocusEvent*>(event)->reason() != Qt::ActiveWindowFocusReason) {
            return false;
        }
        QTimer::singleShot(0, this, [this] {
            if (m_view && m_container.hasFocus() &&
                QGuiApplication::focusWindow() == m_container.window()->windowHandle()) {
                m_view->requestActivate();
            }
        });
        return true;
    }

private:
    QWidget& m_container;
    QPointer<QWindow> m_view;
};

} // namespace

QWidget* makeViewContainer(QWindow* view)
{
    QWidget* const container = QWidget::createWindowContainer(view);
    container->setFocusPolicy(Qt::StrongFocus);
    new ActivationGuard(*container, view);
    if (QGuiApplication::platformName().startsWith("wayland")) {
        new KeyForwarder(*container, view);
    }
    return container;
}

} // namespace brushwalk
