#include "ui/widgets/ScreenFit.h"

#include "runtime/play/WindowSize.h"

#include <QApplication>
#include <QWidget>

namespace brushwalk {
namespace {

void fitToScreen(QWidget& window)
{
    const QSize size = window.size().boundedTo(largestWindowOn(*window.screen()));
    if (size != window.size()) {
        window.resize(size);
        window.move(window.screen()->availableGeometry().topLeft() +
                    QPoint(largestWindowOn(*window.screen()).width() - size.width(), 0) / 2);
    }
}

class WindowFitter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        auto* const widget =
            event->type() == QEvent::Show && !event->spontaneous() ? qobject_cast<QWidget*>(watched) : nullptr;
        // Qt itself fits menus and tooltips.
        if (widget != nullptr && widget->isWindow() && widget->windowType() != Qt::Popup &&
            widget->windowType() != Qt::ToolTip && !widget->isMaximized() && !widget->isFullScreen()) {
            fitToScreen(*widget);
        }
        return false;
    }
};

} // namespace

bool isOnSmallScreen(const QWidget& widget)
{
    return largestWindowOn(*widget.screen()).height() < 40 * widget.fontMetrics().height();
}

QString layoutSetting(const QWidget& widget, const QString& name)
{
    return isOnSmallScreen(widget) ? "smallScreen/" + name : name;
}

void keepWindowsOnScreen(QObject& owner)
{
    QCoreApplication::instance()->installEventFilter(new WindowFitter(&owner));
}

} // namespace brushwalk
