#pragma once

class QWidget;

namespace brushwalk {

class MapFiles;

/// True unless the user has turned it off on the welcome page.
bool welcomesAtStart();
/// Floats the page over the window. Any click or shortcut meant for the editor puts it away, and takes effect.
void showWelcome(QWidget* window, MapFiles& files);

} // namespace brushwalk
