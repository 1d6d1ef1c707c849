#pragma once

#include "ui/Workspace.h"

#include <QAction>
#include <QMenu>
#include <QToolBar>

namespace brushwalk {

class GameExport;
class MapFiles;
class PartDisplay;
class PlayDisplay;
class PlayMode;
class ReportsPanel;
class RoutesPanel;
class ViewLayout;

/// Adds one feature's actions to its menu and to the toolbar.
struct ActionBuilder {
    struct Description {
        /// The object name, by which menus and tests find the action.
        const char* name;
        QString text;
        QList<QKeySequence> keys;
        /// An action with an icon is on the toolbar too.
        const char* icon = nullptr;
        /// Null for always. It is asked again whenever the document's status changes.
        std::function<bool()> enabled;
        /// Other actions rest while time runs.
        bool inPlayToo = false;
    };

    QAction* add(const Description& description, const std::function<void()>& run) const;
    /// A switch or, among several, a choice. `isOn` is asked again after any action of the same menu.
    QAction* addSwitch(const Description& description, const std::function<bool()>& isOn,
                       const std::function<void()>& run) const;
    /// A submenu that `fill` makes afresh each time that it opens.
    QMenu* addList(const char* name, const QString& title, const std::function<void(QMenu&)>& fill) const;
    ActionBuilder submenu(const QString& title) const { return {workspace, menu->addMenu(title), toolBar}; }
    /// Shows the text of an action that is on the toolbar beside its icon.
    void labelButton(QAction* action) const;

    Workspace& workspace;
    QMenu* menu;
    QToolBar* toolBar;
};

/// A name of the user's, whose ampersands are not mnemonics.
QString menuText(const std::string& name);
/// Gives an action the class's colour and its line of help.
void describeClass(QAction* action, const EntityClass& definition);

void addFileActions(const ActionBuilder& builder, MapFiles& files, GameExport& gameExport);
void addEditActions(const ActionBuilder& builder, PlayMode& play);
void addSelectActions(const ActionBuilder& builder);
void addToolActions(const ActionBuilder& builder);
void addBrushActions(const ActionBuilder& builder);
void addTextureActions(const ActionBuilder& builder);
void addGroupActions(const ActionBuilder& builder);
void addEntityActions(const ActionBuilder& builder, PartDisplay& parts);
void addViewActions(const ActionBuilder& builder, ViewLayout& layout);
void addPlayActions(const ActionBuilder& builder, PlayMode& play);
void addTimelineActions(const ActionBuilder& builder, PlayMode& play, PlayDisplay& display, RoutesPanel& routes,
                        ReportsPanel& reports);
void addHelpActions(const ActionBuilder& builder, MapFiles& files);

} // namespace brushwalk
