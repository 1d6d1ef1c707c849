#pragma once

#include "runtime/map/MapFile.h"
#include "runtime/storage/AtomicFile.h"

namespace brushwalk {

struct Encounter;

/// Whether the path ends in `.bwmap`, in any letter case.
bool isNativeMap(const std::filesystem::path& path);

/// Reads a map in any format that we know, going by its extension, or the map of an exported folder.
Result<LoadedMap> openMap(const std::filesystem::path& path);

/// Writes the format that the extension names.
Result<void> saveMap(const Map& map, const std::filesystem::path& path);

/// Writes a folder for `brushwalk-play`, less routes and all that is left out of play. Other files in the folder stay.
Result<void> exportMap(const Map& map, const std::filesystem::path& folder);

/// Writes CSV or JSON, as the extension says.
Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters,
                            const std::filesystem::path& path);

} // namespace brushwalk
