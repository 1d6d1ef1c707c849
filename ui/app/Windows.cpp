#include "ui/app/Windows.h"

#include "runtime/storage/Output.h"
#include "ui/app/MainWindow.h"

#include <QApplication>
#include <QPointer>

namespace brushwalk {
namespace {

void bringToFront(QWidget& window)
{
    window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
    window.raise();
    window.activateWindow();
}

} // namespace

std::vector<MainWindow*> editorWindows()
{
    std::vector<MainWindow*> windows;
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget); window != nullptr && window->isVisible()) {
            windows.push_back(window);
        }
    }
    return windows;
}

MainWindow& openWindow()
{
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    window->perspectiveView().takeKeyboard();
    return *window;
}

void openInWindow(const std::filesystem::path& file)
{
    if (raiseWindowOf(file)) {
        return;
    }
    if (MainWindow& window = openWindow(); !window.files().open(file)) {
        window.close();
    }
}

bool raiseWindowOf(const std::filesystem::path& file, const MainWindow* asking)
{
    for (MainWindow* window : editorWindows()) {
        const Document& document = window->workspace().document;
        if (window != asking && document.hasFile() && isSameFile(document.path(), file)) {
            bringToFront(*window);
            emit window->workspace().message(MainWindow::tr("This map is already open here"));
            return true;
        }
    }
    return false;
}

void closeAllWindows()
{
    const std::vector<MainWindow*> open = editorWindows();
    for (const QPointer<MainWindow>& window : QList<QPointer<MainWindow>>(open.begin(), open.end())) {
        if (window && window->files().hasUnsavedWork()) {
            bringToFront(*window);
        }
        if (window && !window->close()) {
            return;
        }
    }
}

} // namespace brushwalk
