#pragma once

#include "ui/widgets/MenuEntries.h"
#include "ui/workspace/Workspace.h"

#include <QAction>
#include <QMenu>
#include <QToolBar>

namespace brushwalk {

class CompilePanel;
class PartDisplay;
class PlayDisplay;
class PlayMode;
class ReportsPanel;
class RoutesPanel;
class ViewLayout;

/// Binds one feature's commands to its menu, its keys and the toolbar.
struct ActionBuilder {
    struct Description {
        /// The keys that the user chooses are stored under it, so it never changes.
        std::string name;
        QString text;
        QList<QKeySequence> keys;
        /// An action with an icon is on the toolbar too.
        const char* icon = nullptr;
        /// For `add` alone; null for always.
        std::function<bool()> enabled;
        /// Other actions are disabled while time runs.
        bool inPlayToo = false;
    };

    /// Without a call, it binds the command whose id is the description's name. Whether that is enabled is asked again
    /// whenever the document's status changes.
    QAction* bind(const Description& description, const std::optional<CommandCall>& call = std::nullopt) const;
    /// Adds a command of the window's own to the table, and binds it.
    QAction* add(const Description& description, const std::function<void()>& run) const;
    /// Makes it a switch or, among several, a choice. `isOn` is asked again after any action of the same menu.
    QAction* asSwitch(QAction* action, const std::function<bool()>& isOn) const;
    QAction* addSwitch(const Description& description, const std::function<bool()>& isOn,
                       const std::function<void()>& run) const
    {
        return asSwitch(add(description, run), isOn);
    }
    /// A submenu that `fill` makes afresh each time that it opens.
    QMenu* addList(const char* name, const QString& title, const std::function<void(QMenu&)>& fill) const;
    ActionBuilder submenu(const QString& title) const { return {workspace, menu->addMenu(title), toolBar}; }
    /// Shows the text of an action that is on the toolbar beside its icon.
    void labelButton(QAction* action) const;

    Workspace& workspace;
    QMenu* menu;
    QToolBar* toolBar;
};

/// An entry of a submenu that `addList` has made.
QAction* addListEntry(QMenu& list, const CommandTable& commands, const QString& text, const CommandCall& call);

/// What the File menu does to windows.
struct WindowCommands {
    std::function<void()> openEmpty;
    std::function<void(const std::filesystem::path&)> openMap;
    std::function<void()> closeAll;
};

void addFileActions(const ActionBuilder& builder, const WindowCommands& windows);
void addEditActions(const ActionBuilder& builder, PlayMode& play);
void addSelectActions(const ActionBuilder& builder);
void addToolActions(const ActionBuilder& builder);
void addBrushActions(const ActionBuilder& builder);
void addTextureActions(const ActionBuilder& builder);
void addGroupActions(const ActionBuilder& builder);
void addEntityActions(const ActionBuilder& builder, PartDisplay& parts);
void addViewActions(const ActionBuilder& builder, ViewLayout& layout, PlayMode& play);
void addPlayActions(const ActionBuilder& builder, PlayMode& play);
/// Returns those that the timeline has buttons for.
QList<QAction*> addTimelineActions(const ActionBuilder& builder, PlayMode& play, PlayDisplay& display,
                                   RoutesPanel& routes, ReportsPanel& reports);
void addCompileActions(const ActionBuilder& builder, CompilePanel& panel);
void addHelpActions(const ActionBuilder& builder);

} // namespace brushwalk
