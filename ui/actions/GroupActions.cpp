#include "editor/document/Grouping.h"
#include "ui/actions/Actions.h"

namespace brushwalk {

void addGroupActions(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    const auto hasSelection = [&document] { return !document.selection().empty(); };
    const auto hasGroup = [&document] {
        return std::ranges::any_of(entitiesIn(document.map(), document.selection()), &Entity::isGroup);
    };
    builder.add({"group", QMenu::tr("&Group"), {QKeySequence("Ctrl+G")}, "group", hasSelection},
                [&document] { groupSelection(document); });
    builder.add({"ungroup", QMenu::tr("U&ngroup"), {QKeySequence("Ctrl+Shift+G")}, nullptr, hasGroup},
                [&document] { ungroupSelection(document); });
    builder.add(
        {"duplicateLinked", QMenu::tr("Duplicate Lin&ked"), {QKeySequence("Ctrl+Shift+D")}, nullptr, hasSelection},
        [&document] { duplicateLinked(document); });
    builder.add({"unlink", QMenu::tr("Unlink"), {}, nullptr, hasGroup}, [&document] { unlinkSelection(document); });
    builder.addList("moveToLayer", QMenu::tr("&Move to Layer"), [&document](QMenu& list) {
        const auto addLayerEntry = [&](const QString& text, Id layer) {
            list.addAction(text, &list, [&document, layer] { moveSelectionToLayer(document, layer); })
                ->setEnabled(!document.selection().empty());
        };
        addLayerEntry(QMenu::tr("Default"), noId);
        for (const Entity* layer : layersOf(document.map())) {
            addLayerEntry(menuText(layer->name), layer->id);
        }
    });
}

} // namespace brushwalk
