#pragma once

#include "runtime/map/MapFile.h"

namespace brushwalk {

/// Whether the text has conflict markers from version control.
bool hasConflictMarks(std::string_view text);

/// As `parseMap`, but a text with conflict markers opens with both sides' work. The markers are then one of its faults,
/// since the file cannot be played.
Result<LoadedMap> parseMapWithConflicts(std::string_view text, const std::string& file,
                                        const std::filesystem::path& folder, const Progress& progress = {});

} // namespace brushwalk
