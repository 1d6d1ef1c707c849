#include "ui/actions/Actions.h"

#include "ui/Theme.h"

#include <QToolButton>

namespace brushwalk {

QAction* ActionBuilder::add(const Description& description, const std::function<void()>& run) const
{
    QAction* const action = menu->addAction(description.text);
    action->setObjectName(description.name);
    action->setShortcuts(description.keys);
    if (!description.keys.isEmpty()) {
        action->setToolTip(action->iconText() + " (" + description.keys.first().toString(QKeySequence::NativeText) +
                           ")");
    }
    if (description.icon != nullptr) {
        action->setIcon(icon(description.icon));
        toolBar->addAction(action);
    }
    QObject::connect(action, &QAction::triggered, action, [run] {
        commitFocusedField();
        run();
    });

    const auto refresh = [action, &shared = workspace, enabled = description.enabled] {
        action->setEnabled(!shared.isPlaying() && (!enabled || enabled()));
    };
    QObject::connect(&workspace.document, &Document::statusChanged, action, refresh);
    QObject::connect(&workspace, &Workspace::playingChanged, action, refresh);
    refresh();
    return action;
}

void ActionBuilder::labelButton(QAction* action) const
{
    qobject_cast<QToolButton*>(toolBar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace brushwalk
