#include "editor/commands/Features.h"
#include "editor/document/DefinitionEdits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "editor/tools/Storeys.h"
#include "editor/tools/UseClass.h"

namespace brushwalk {
namespace {

bool canUndo(const Session& session)
{
    return isOutsideTransaction(session) && session.document.history().index() > session.document.forgottenSteps();
}

bool canRedo(const Session& session)
{
    return isOutsideTransaction(session) && session.document.history().canRedo();
}

bool hasGroup(const Session& session)
{
    return std::ranges::any_of(entitiesIn(session.document.map(), session.document.selection()), &Entity::isGroup);
}

bool hasBrushes(const Session& session)
{
    return hasBrushesIn(session.document.map(), session.document.selection());
}

} // namespace

void addEditCommands(CommandTable& table)
{
    table.add("undo", canUndo, [](Session& session) { session.document.undo(); });
    table.add("redo", canRedo, [](Session& session) { session.document.redo(); });
    table.add("duplicate", hasSelection,
              [](Session& session) { session.tools.transform(Session::tr("Duplicate"), {}, true); });
    table.add("repeat", hasSelection, [](Session& session) { session.tools.repeat(); });
    table.add("dropToFloor", hasSelection, [](Session& session) { return dropToFloor(session.tools.bench()); });
    table.add("moveHandlesTo", hasSelection,
              [](Session& session, const Vec3& place) { return session.tools.moveHandlesTo(place); });
    table.add("delete", {}, [](Session& session) { session.tools.remove(); });
    table.add("group", hasSelection, [](Session& session) { groupSelection(session.document); });
    table.add("ungroup", hasGroup, [](Session& session) { ungroupSelection(session.document); });
    table.add("duplicateLinked", hasSelection, [](Session& session) { duplicateLinked(session.document); });
    table.add("unlink", hasGroup, [](Session& session) { unlinkSelection(session.document); });
    table.add("moveToLayer", hasSelection, [](Session& session, double number) -> Result<void> {
        for (const Entity* layer : layersOf(session.document.map())) {
            if (static_cast<double>(layer->id) == number) {
                moveSelectionToLayer(session.document, layer->id);
                return {};
            }
        }
        return refusal("There is no layer " + readable(number));
    });
    table.add("moveToDefaultLayer", hasSelection,
              [](Session& session) { moveSelectionToLayer(session.document, noId); });
    table.add("makeEntity", hasBrushes,
              [](Session& session, const std::string& className) { setClassOfBrushes(session.document, className); });
    table.add("makeWorld", hasBrushes, [](Session& session) { setClassOfBrushes(session.document, {}); });
    table.add("useClass", {},
              [](Session& session, const std::string& className) { useClass(session.tools, className); });
    table.add("togglePlacing", {}, [](Session& session, const std::string& className) {
        session.tools.setPlacing(session.tools.placing() == className ? "" : className);
    });
    table.add("removeDefinitions", {},
              [](Session& session, const std::string& file) { removeDefinitions(session.document, file); });
}

} // namespace brushwalk
