#include "editor/document/MaterialEdits.h"
#include "editor/document/Selecting.h"
#include "ui/actions/Actions.h"

namespace brushwalk {
namespace {

void addSelectByLists(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    builder.addList("selectByMaterial", QMenu::tr("By &Material"), [&document](QMenu& list) {
        for (const auto& [key, use] : materialUses(document.map())) {
            list.addAction(key.empty() ? QMenu::tr("(none)") : menuText(use.name), &list,
                           [&document, name = key] { selectByMaterial(document, name); });
        }
    });
    builder.addList("selectByContents", QMenu::tr("By &Flag"), [&document](QMenu& list) {
        Contents inUse = 0;
        for (const auto& [id, brush] : document.map().brushes()) {
            inUse |= brush->contents;
        }
        for (const auto& [name, flag, help] : contentsFlags().flags) {
            if ((inUse & flag) != 0) {
                list.addAction(QString::fromUtf8(name), &list,
                               [&document, chosen = flag] { selectByContents(document, chosen); });
            }
        }
    });
    builder.addList("selectByClass", QMenu::tr("By &Class"), [&document](QMenu& list) {
        std::set<std::string> names;
        for (const auto& [id, entity] : document.map().entities()) {
            if (!entity->isLayer()) {
                names.insert(entity->className);
            }
        }
        for (const std::string& name : names) {
            list.addAction(menuText(name), &list, [&document, name] { selectByClass(document, name); });
        }
    });
}

} // namespace

void addSelectActions(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    const std::function<bool()> hasSelection = [&document] { return !document.selection().empty(); };
    const auto on = [&document](void (*command)(Document&)) { return [&document, command] { command(document); }; };
    builder.add({"selectAll", QMenu::tr("&All"), {QKeySequence("Ctrl+A")}}, on(selectAll));
    builder.add({"selectNone", QMenu::tr("&None"), {QKeySequence("Ctrl+Shift+A")}},
                [&document] { document.select({}); });
    builder.add({"selectInverse", QMenu::tr("In&verse"), {QKeySequence("Ctrl+Alt+A")}}, on(invertSelection));
    builder.add({"selectTouching", QMenu::tr("&Touching"), {QKeySequence("Ctrl+T")}, nullptr, hasSelection},
                [&document] { selectWithBrushes(document, false); });
    builder.add({"selectInside", QMenu::tr("Insid&e"), {QKeySequence("Ctrl+E")}, nullptr, hasSelection},
                [&document] { selectWithBrushes(document, true); });
    addSelectByLists(builder);
    builder.menu->addSeparator();
    builder.add({"hide", QMenu::tr("&Hide"), {QKeySequence("Ctrl+Alt+I")}, nullptr, hasSelection}, on(hideSelection));
    builder.add({"isolate", QMenu::tr("&Isolate"), {QKeySequence("Ctrl+I")}, nullptr, hasSelection},
                on(isolateSelection));
    builder.add({"showAll", QMenu::tr("&Show All"), {QKeySequence("Ctrl+Shift+I")}}, on(showAll));
    builder.add({"lock", QMenu::tr("&Lock"), {QKeySequence("Ctrl+Alt+K")}, nullptr, hasSelection}, on(lockSelection));
    builder.add({"unlockAll", QMenu::tr("&Unlock All"), {QKeySequence("Ctrl+Alt+U")}}, on(unlockAll));
}

} // namespace brushwalk
