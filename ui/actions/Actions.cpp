#include "ui/actions/Actions.h"

#include "ui/Theme.h"
#include "ui/actions/Shortcuts.h"

#include <QToolButton>

namespace brushwalk {

QAction* ActionBuilder::add(const Description& description, const std::function<void()>& run) const
{
    QAction* const action = menu->addAction(description.text);
    action->setObjectName(description.name);
    setDefaultKeys(*action, description.keys);
    if (description.icon != nullptr) {
        action->setIcon(icon(description.icon));
        toolBar->addAction(action);
    }
    QObject::connect(action, &QAction::triggered, action, [run] {
        commitFocusedField();
        run();
    });

    const auto refresh = [action, &shared = workspace, enabled = description.enabled,
                          inPlayToo = description.inPlayToo] {
        action->setEnabled((inPlayToo || !shared.isPlaying()) && (!enabled || enabled()));
    };
    QObject::connect(&workspace.document, &Document::statusChanged, action, refresh);
    QObject::connect(&workspace, &Workspace::playingChanged, action, refresh);
    QObject::connect(&workspace, &Workspace::actionsOutdated, action, refresh);
    refresh();
    return action;
}

QAction* ActionBuilder::addSwitch(const Description& description, const std::function<bool()>& isOn,
                                  const std::function<void()>& run) const
{
    QAction* const action = add(description, run);
    action->setCheckable(true);
    action->setChecked(isOn());
    // The menu tells of a key or a toolbar button before the action has run.
    QObject::connect(
        menu, &QMenu::triggered, action, [action, isOn] { action->setChecked(isOn()); }, Qt::QueuedConnection);
    QObject::connect(action, &QAction::triggered, action, [action, isOn] { action->setChecked(isOn()); });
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

QString menuText(const std::string& name)
{
    return QString::fromStdString(name).replace('&', "&&");
}

void ActionBuilder::labelButton(QAction* action) const
{
    qobject_cast<QToolButton*>(toolBar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace brushwalk
