#pragma once

#include <QMenuBar>

namespace brushwalk {

/// A search through every command of the menus; Enter runs the marked one.
void showCommandPalette(QMenuBar& menus);
void showShortcutEditor(QMenuBar& menus);

} // namespace brushwalk
