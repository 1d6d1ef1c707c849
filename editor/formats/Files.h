#pragma once

#include "editor/formats/Opening.h"
#include "editor/formats/RuntimeExport.h"
#include "runtime/storage/Output.h"

namespace brushwalk {

struct Encounter;

/// The `.bwmap` text for this path. In another folder than the map's own, it names the textures that it leaves behind.
Result<std::string> textToSave(const Map& map, const std::filesystem::path& path, const Progress& progress = {});

/// Writes a `.bwmap`. `convertMap` makes the other formats.
Result<void> saveMap(const Map& map, const std::filesystem::path& path);

/// Writes CSV or JSON, as the extension says.
Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters,
                            const std::filesystem::path& path);

} // namespace brushwalk
