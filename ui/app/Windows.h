#pragma once

#include <filesystem>
#include <vector>

// The editor's windows, one for each open map.

namespace brushwalk {

class MainWindow;
class Session;

/// Those that are open.
std::vector<MainWindow*> editorWindows();

/// With an empty map. It deletes itself when it is closed.
MainWindow& openWindow();
/// A map that is open already is shown in its window instead. A new window in which it fails to open is closed again.
void openInWindow(const std::filesystem::path& file);
/// Of the window that has this file open, unless that is `asking`; null for none.
Session* sessionOf(const std::filesystem::path& file, const MainWindow* asking = nullptr);
/// Asks about each unsaved map first, and closes none if the user cancels.
void closeAllWindows();

} // namespace brushwalk
