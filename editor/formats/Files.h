#pragma once

#include "editor/formats/Opening.h"
#include "runtime/storage/AtomicFile.h"

namespace brushwalk {

struct Encounter;

/// Writes the format that the extension names.
Result<void> saveMap(const Map& map, const std::filesystem::path& path);

/// Writes a folder for `brushwalk-play`, less routes and all that is left out of play. Other files in the folder stay.
Result<void> exportMap(const Map& map, const std::filesystem::path& folder);

/// Writes CSV or JSON, as the extension says.
Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters,
                            const std::filesystem::path& path);

} // namespace brushwalk
