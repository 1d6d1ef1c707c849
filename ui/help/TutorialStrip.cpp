#include "ui/help/TutorialStrip.h"

#include "ui/help/Manual.h"
#include "ui/help/ManualView.h"
#include "ui/widgets/ScreenFit.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QTextBlock>

namespace brushwalk {
namespace {

constexpr const char* dockName = "Tutorial";

/// Pictures are removed, since they are taller than the strip.
void dropPictures(QTextDocument& document)
{
    for (QTextBlock block = document.lastBlock(); block.isValid();) {
        QTextCursor cursor(block);
        const bool isPicture = block.text().contains(QChar::ObjectReplacementCharacter);
        block = block.previous();
        if (isPicture) {
            cursor.select(QTextCursor::BlockUnderCursor);
            cursor.removeSelectedText();
        }
    }
}

QDockWidget* addStrip(QMainWindow& window)
{
    auto* view = new ManualView;
    view->setObjectName("tutorialText");
    // The keys that the tutorial mentions must go to the views.
    view->setFocusPolicy(Qt::NoFocus);
    view->display(tutorialPage);
    dropPictures(*view->document());
    QObject::connect(view, &QTextBrowser::anchorClicked, view,
                     [view, &window](const QUrl& link) { showManual(&window, view->pageOf(link)); });
    // A small screen starts with one pane, and the steps speak of the Top and Front views.
    const QString tip = isOnSmallScreen(window) ? QDockWidget::tr("Space shows the next view")
                                                : QDockWidget::tr("F1 shows it with pictures");
    auto* dock = new QDockWidget(QDockWidget::tr("Tutorial  ·  scroll for the next step; %1").arg(tip), &window);
    dock->setObjectName(dockName);
    dock->setWidget(view);
    window.setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    window.addDockWidget(Qt::TopDockWidgetArea, dock);
    window.resizeDocks({dock}, {11 * view->fontMetrics().height()}, Qt::Vertical);
    return dock;
}

} // namespace

void showTutorial(QWidget* window)
{
    auto* const dock = window->findChild<QDockWidget*>(dockName);
    (dock != nullptr ? dock : addStrip(*qobject_cast<QMainWindow*>(window)))->show();
}

} // namespace brushwalk
