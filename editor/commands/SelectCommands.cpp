#include "editor/commands/Features.h"
#include "editor/document/Selecting.h"

namespace brushwalk {

void addSelectCommands(CommandTable& table)
{
    table.add("selectAll", {}, [](Session& session) { selectAll(session.document); });
    table.add("selectNone", {}, [](Session& session) { session.document.select({}); });
    table.add("selectInverse", {}, [](Session& session) { invertSelection(session.document); });
    table.add("selectTouching", hasSelection, [](Session& session) { selectWithBrushes(session.document, false); });
    table.add("selectInside", hasSelection, [](Session& session) { selectWithBrushes(session.document, true); });
    table.add("selectByMaterial", {},
              [](Session& session, const std::string& material) { selectByMaterial(session.document, material); });
    table.add("selectByClass", {},
              [](Session& session, const std::string& className) { selectByClass(session.document, className); });
    table.add("selectByContents", {}, [](Session& session, const std::string& flagName) -> Result<void> {
        for (const auto& [name, flag, help] : contentsFlags().flags) {
            if (name == flagName) {
                selectByContents(session.document, flag);
                return {};
            }
        }
        return refusal("There is no flag " + inQuotes(flagName));
    });
    table.add("hide", hasSelection, [](Session& session) { hideSelection(session.document); });
    table.add("isolate", hasSelection, [](Session& session) { isolateSelection(session.document); });
    table.add("showAll", {}, [](Session& session) { showAll(session.document); });
    table.add("lock", hasSelection, [](Session& session) { lockSelection(session.document); });
    table.add("unlockAll", {}, [](Session& session) { unlockAll(session.document); });
}

} // namespace brushwalk
