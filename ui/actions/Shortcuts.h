#pragma once

#include <QAction>
#include <QMenuBar>

#include <vector>

namespace brushwalk {

/// An action that can be searched for and rebound.
struct MenuCommand {
    QAction* action = nullptr;
    /// With the menus that lead to it: "View › Grid Size › Finer".
    QString path;
};

std::vector<MenuCommand> commandsOf(const QWidget& menu);

/// Gives the action these keys, unless the user has chosen others for it.
void setDefaultKeys(QAction& action, const QList<QKeySequence>& keys);
/// Takes the key from any other command, and returns the path of that one. An empty key unbinds.
QString rebind(const std::vector<MenuCommand>& commands, QAction& action, const QKeySequence& key);
void restoreDefaultKeys(const std::vector<MenuCommand>& commands);

/// Leaves Space and Enter to fields, lists and buttons, and Esc to an open list; and finds a shortcut by its place on a
/// non-Latin keyboard.
void watchShortcuts(QMenuBar& menus);

} // namespace brushwalk
