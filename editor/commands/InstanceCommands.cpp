#include "editor/commands/Features.h"
#include "editor/document/InstanceEdits.h"
#include "editor/tools/PlaceFile.h"

namespace brushwalk {
namespace {

bool hasInstance(const Session& session)
{
    return !instancesIn(session.document).empty();
}

bool hasOneInstance(const Session& session)
{
    return instancesIn(session.document).size() == 1;
}

bool isEditingInstance(const Session& session)
{
    return isOutsideTransaction(session) && instanceBeingEdited(session.document) != noId;
}

void askAndPlace(Session& session, const QString& title, const QString& filter)
{
    if (const auto file = session.prompts.askPath(
            {PathQuestion::Kind::FileToOpen, title, session.document.path().parent_path(), filter})) {
        placeFileAt(session.tools, session.tools.lastPointer(), *file);
    }
}

} // namespace

void addInstanceCommands(CommandTable& table)
{
    table.add("addInstance", {}, [](Session& session) {
        askAndPlace(session, Session::tr("Add Instance"), Session::tr("Brushwalk maps (*.bwmap)"));
    });
    table.add("addProp", {}, [](Session& session) {
        askAndPlace(session, Session::tr("Add Prop"), Session::tr("Models (*.glb *.gltf *.obj)"));
    });
    table.add("editInstance", hasOneInstance, [](Session& session) {
        return openInstance(session.document, instancesIn(session.document).front()->id);
    });
    table.add("finishInstance", isEditingInstance,
              [](Session& session) { return finishInstance(session.document, instanceBeingEdited(session.document)); });
    table.add("discardInstanceEdits", isEditingInstance,
              [](Session& session) { abandonInstance(session.document, instanceBeingEdited(session.document)); });
    table.add("makeUnique", hasInstance, [](Session& session) { return makeInstancesUnique(session.document); });
}

} // namespace brushwalk
