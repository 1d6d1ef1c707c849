#pragma once

#include "editor/commands/CommandTable.h"
#include "runtime/base/Text.h"

// The commands of each feature, and what they share.

namespace brushwalk {

void addFileCommands(CommandTable& table);
void addCompileCommands(CommandTable& table);
void addEditCommands(CommandTable& table);
void addInstanceCommands(CommandTable& table);
void addSelectCommands(CommandTable& table);
void addBrushCommands(CommandTable& table);
void addTextureCommands(CommandTable& table);
void addToolCommands(CommandTable& table);
void addViewCommands(CommandTable& table);

inline bool hasSelection(const Session& session)
{
    return !session.document.selection().empty();
}

inline bool hasSelectionOrFaces(const Session& session)
{
    return hasSelection(session) || !session.document.focus().faces.empty();
}

inline bool isOutsideTransaction(const Session& session)
{
    return !session.document.isInTransaction();
}

/// Calls `use` with the enumerator that has this name. `names` are in the order of the enumerators.
template <typename Enum, typename Use>
Result<void> withNamed(const std::string& name, std::span<const std::string_view> names, const Use& use)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        return refusal(unknownNameMessage("name", name, names));
    }
    use(static_cast<Enum>(found - names.begin()));
    return {};
}

} // namespace brushwalk
