#pragma once

#include "editor/document/Document.h"
#include "editor/formats/fgd/Definitions.h"

namespace brushwalk {

// Each of these is one undo step.

/// Adds an FGD file to the map's look, and returns what it defines. One that cannot be read or has no class is refused.
Result<Definitions> addDefinitions(Document& document, const std::filesystem::path& file);
/// Entities of its classes stay as they are.
void removeDefinitions(Document& document, const std::filesystem::path& file);

/// As `setClassOfBrushes`, for a class of the map's definitions. Refused when no brush is selected.
Result<void> setDefinedClassOfBrushes(Document& document, const std::string& className);

} // namespace brushwalk
