#include "ui/app/Windows.h"

#include "ui/app/MainWindow.h"

#include <QApplication>

namespace brushwalk {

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
    // Exactly on top of another, it would look as if that one's map had been wiped.
    const std::vector<MainWindow*> others = editorWindows();
    const auto innermost = std::ranges::max_element(others, {}, &QWidget::x);
    if (innermost != others.end()) {
        const int step = 2 * window->fontMetrics().height();
        window->setWindowState(Qt::WindowNoState);
        window->setGeometry((*innermost)->geometry() - QMargins(step, step, 0, 0));
    }
    window->show();
    window->perspectiveView().takeKeyboard();
    return *window;
}

void openInWindow(const std::filesystem::path& file)
{
    if (Session* holder = sessionOf(file)) {
        holder->prompts.comeToFront();
    } else if (MainWindow& window = openWindow(); !window.files().open(file)) {
        window.close();
    }
}

Session* sessionOf(const std::filesystem::path& file, const MainWindow* asking)
{
    for (MainWindow* window : editorWindows()) {
        if (window != asking && window->files().holds(file)) {
            return &window->workspace().session;
        }
    }
    return nullptr;
}

void closeAllWindows()
{
    std::vector<MainWindow*> windows = editorWindows();
    // The last to close gives the next start its size, and the later ones of a cascade are smaller.
    std::ranges::sort(windows, {}, &QWidget::width);
    if (std::ranges::all_of(windows, &MainWindow::mayClose)) {
        std::ranges::for_each(windows, &MainWindow::closeAsAgreed);
    }
}

} // namespace brushwalk
