#include "editor/commands/Features.h"
#include "editor/document/LightEdits.h"
#include "editor/document/SolidEdits.h"

namespace brushwalk {

void addBrushCommands(CommandTable& table)
{
    table.add("subtract", hasSelection,
              [](Session& session) { session.tools.report(subtractSelection(session.document)); });
    table.add("hollow", hasSelection, [](Session& session) {
        session.tools.report(hollowSelection(session.document, session.tools.grid().size));
    });
    table.add("merge", hasSelectionOrFaces,
              [](Session& session) { session.tools.report(mergeSelection(session.document)); });
    table.add("intersect", hasSelection,
              [](Session& session) { session.tools.report(intersectSelection(session.document)); });
    table.add("snapSelection", hasSelection, [](Session& session) {
        session.tools.report(snapSelection(session.document, session.tools.grid().size));
    });
    table.add("toggleSmoothShading", hasSelection, [](Session& session) { toggleSmoothShading(session.document); });
    table.add(
        "toggleSpotLight", [](const Session& session) { return !selectedLights(session.document).empty(); },
        [](Session& session) { toggleSpotLights(session.document); });
    table.add("turnQuarter", hasSelection, [](Session& session, const Vec3& axisInView) {
        session.tools.turnQuarter(session.tools.lastPointer().view.worldDirectionOf(axisInView));
    });
    table.add("mirrorAcross", hasSelection, [](Session& session) {
        session.tools.mirror(session.tools.lastPointer().view.worldDirectionOf({1, 0, 0}));
    });
    table.add("mirrorUp", hasSelection, [](Session& session) {
        const Viewpoint& view = session.tools.lastPointer().view;
        session.tools.mirror(view.flatAxis ? view.worldDirectionOf({0, 1, 0}) : Vec3{0, 1, 0});
    });
}

} // namespace brushwalk
