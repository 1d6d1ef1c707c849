#include "editor/document/Grouping.h"
#include "ui/menus/Actions.h"

namespace brushwalk {

void addGroupActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    workspace.contextActions.group = builder.bind({"group", QMenu::tr("&Group"), {QKeySequence("Ctrl+G")}, "group"});
    workspace.contextActions.ungroup = builder.bind({"ungroup", QMenu::tr("U&ngroup"), {QKeySequence("Ctrl+Shift+G")}});
    builder.bind({"duplicateLinked", QMenu::tr("Duplicate Lin&ked"), {QKeySequence("Ctrl+Shift+D")}});
    builder.bind({"unlink", QMenu::tr("Unlink")});
    const QMenu* const layers = builder.addList("moveToLayer", QMenu::tr("&Move to Layer"), [&workspace](QMenu& list) {
        addListEntry(list, workspace.commands, QMenu::tr("Default"), {"moveToDefaultLayer"});
        for (const Entity* layer : layersOf(workspace.document.map())) {
            addListEntry(list, workspace.commands, menuText(layer->name),
                         {"moveToLayer", {static_cast<double>(layer->id)}});
        }
    });
    workspace.contextActions.moveToLayer = layers->menuAction();
}

} // namespace brushwalk
