#include "editor/document/MaterialEdits.h"
#include "ui/menus/Actions.h"

namespace brushwalk {
namespace {

void addSelectByLists(const ActionBuilder& builder)
{
    const Document& document = builder.workspace.document;
    const CommandTable& commands = builder.workspace.commands;
    builder.addList("selectByMaterial", QMenu::tr("By &Material"), [&document, &commands](QMenu& list) {
        for (const auto& [key, use] : materialUses(document.map())) {
            addListEntry(list, commands, key.empty() ? QMenu::tr("(none)") : menuText(use.name),
                         {"selectByMaterial", {key}});
        }
    });
    builder.addList("selectByContents", QMenu::tr("By &Flag"), [&document, &commands](QMenu& list) {
        Contents inUse = 0;
        for (const auto& [id, brush] : document.map().brushes()) {
            inUse |= brush->contents;
        }
        for (const auto& [name, flag, help] : contentsFlags().flags) {
            if ((inUse & flag) != 0) {
                addListEntry(list, commands, QString::fromUtf8(name), {"selectByContents", {std::string(name)}});
            }
        }
    });
    builder.addList("selectByClass", QMenu::tr("By &Class"), [&document, &commands](QMenu& list) {
        std::set<std::string> names;
        for (const auto& [id, entity] : document.map().entities()) {
            if (!entity->isLayer()) {
                names.insert(entity->className);
            }
        }
        for (const std::string& name : names) {
            addListEntry(list, commands, menuText(name), {"selectByClass", {name}});
        }
    });
}

} // namespace

void addSelectActions(const ActionBuilder& builder)
{
    builder.bind({"selectAll", QMenu::tr("&All"), {QKeySequence("Ctrl+A")}});
    builder.bind({"selectNone", QMenu::tr("&None"), {QKeySequence("Ctrl+Shift+A")}});
    builder.bind({"selectInverse", QMenu::tr("In&verse"), {QKeySequence("Ctrl+Alt+A")}});
    builder.bind({"selectTouching", QMenu::tr("&Touching"), {QKeySequence("Ctrl+T")}});
    builder.bind({"selectInside", QMenu::tr("Insid&e"), {QKeySequence("Ctrl+E")}});
    addSelectByLists(builder);
    builder.menu->addSeparator();
    builder.workspace.contextActions.hide = builder.bind({"hide", QMenu::tr("&Hide"), {QKeySequence("Ctrl+Alt+I")}});
    builder.workspace.contextActions.isolate =
        builder.bind({"isolate", QMenu::tr("&Isolate"), {QKeySequence("Ctrl+I")}});
    builder.bind({"showAll", QMenu::tr("&Show All"), {QKeySequence("Ctrl+Shift+I")}});
    builder.bind({"lock", QMenu::tr("&Lock"), {QKeySequence("Ctrl+Alt+K")}});
    builder.bind({"unlockAll", QMenu::tr("&Unlock All"), {QKeySequence("Ctrl+Alt+U")}});
}

} // namespace brushwalk
