#include "ui/menus/Actions.h"

#include "ui/widgets/Shortcuts.h"
#include "ui/widgets/Theme.h"

#include <QToolButton>

#include <stdexcept>

namespace brushwalk {

QAction* ActionBuilder::bind(const Description& description, const std::optional<CommandCall>& call) const
{
    const CommandCall bound = call.value_or(CommandCall{description.name});
    if (const Result<void> valid = workspace.commands.check(bound); !valid) {
        throw std::logic_error(valid.error().what);
    }
    QAction* const action = menu->addAction(description.text);
    action->setObjectName(QString::fromStdString(description.name));
    setDefaultKeys(*action, description.keys);
    if (description.icon != nullptr) {
        action->setIcon(icon(description.icon));
        toolBar->addAction(action);
    }
    QObject::connect(action, &QAction::triggered, action, [&commands = workspace.commands, bound] {
        commitFocusedField();
        std::ignore = commands.run(bound);
    });

    const auto refresh = [action, &shared = workspace, id = bound.id, inPlayToo = description.inPlayToo] {
        action->setEnabled((inPlayToo || !shared.isPlaying()) && shared.commands.isEnabled(id));
    };
    QObject::connect(&workspace.document, &Document::statusChanged, action, refresh);
    QObject::connect(&workspace, &Workspace::playingChanged, action, refresh);
    QObject::connect(&workspace, &Workspace::actionsOutdated, action, refresh);
    refresh();
    return action;
}

QAction* ActionBuilder::add(const Description& description, const std::function<void()>& run) const
{
    workspace.commands.addClosure(
        description.name, [enabled = description.enabled](const Session&) { return !enabled || enabled(); }, run);
    return bind(description);
}

QAction* ActionBuilder::asSwitch(QAction* action, const std::function<bool()>& isOn) const
{
    action->setCheckable(true);
    action->setChecked(isOn());
    // The menu tells of a key or a toolbar button before the action has run.
    QObject::connect(
        menu, &QMenu::triggered, action, [action, isOn] { action->setChecked(isOn()); }, Qt::QueuedConnection);
    QObject::connect(action, &QAction::triggered, action, [action, isOn] { action->setChecked(isOn()); });
    // The game's own keys, or another window, may have changed it.
    QObject::connect(menu, &QMenu::aboutToShow, action, [action, isOn] { action->setChecked(isOn()); });
    return action;
}

QMenu* ActionBuilder::addList(const char* name, const QString& title, const std::function<void(QMenu&)>& fill) const
{
    QMenu* const list = menu->addMenu(title);
    list->menuAction()->setObjectName(name);
    QObject::connect(list, &QMenu::aboutToShow, list, [list, fill] {
        list->clear();
        fill(*list);
        if (list->isEmpty()) {
            list->addAction(QMenu::tr("None yet"))->setEnabled(false);
        }
    });
    QObject::connect(&workspace, &Workspace::playingChanged, list->menuAction(), &QAction::setDisabled);
    return list;
}

QAction* addListEntry(QMenu& list, const CommandTable& commands, const QString& text, const CommandCall& call)
{
    QAction* const entry = list.addAction(text, &list, [&commands, call] { std::ignore = commands.run(call); });
    entry->setEnabled(commands.isEnabled(call.id));
    return entry;
}

void ActionBuilder::labelButton(QAction* action) const
{
    qobject_cast<QToolButton*>(toolBar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace brushwalk
