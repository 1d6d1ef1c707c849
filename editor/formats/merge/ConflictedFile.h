#pragma once

#include "runtime/map/MapFile.h"

namespace brushwalk {

/// Whether version control has left a conflict in the text, between its marks.
bool hasConflictMarks(std::string_view text);

/// As `parseMap`, and a text with conflict marks opens with both sides' work. The marks are then one of its faults,
/// since the file is no map that anything can play.
Result<LoadedMap> parseMapWithConflicts(std::string_view text, const std::string& file,
                                        const std::filesystem::path& folder, const Progress& progress = {});

} // namespace brushwalk
