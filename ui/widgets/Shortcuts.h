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
/// Whether the user has given this key to a command.
bool isChosenShortcut(const QKeySequence& key);
/// Takes the key from every command, and returns the path of the one that had it.
QString unbind(const std::vector<MenuCommand>& commands, const QKeySequence& key);
/// Takes the key from any other command, and returns the path of that one. An empty key unbinds.
QString rebind(const std::vector<MenuCommand>& commands, QAction& action, const QKeySequence& key);
void restoreDefaultKeys(const std::vector<MenuCommand>& commands);
/// Gives the other windows the keys that the user has chosen in this one.
void shareChosenKeys(const QWidget& chosenIn);

/// Leaves Space and Enter to fields, lists and buttons, and Esc to an open list; and finds a shortcut by its key's
/// position where the layout has no Latin letters, or types its digits with Shift.
void watchShortcuts(QMenuBar& menus);

} // namespace brushwalk
