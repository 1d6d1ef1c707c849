#pragma once

#include "editor/formats/Opening.h"
#include "editor/formats/RuntimeExport.h"
#include "runtime/storage/AtomicFile.h"

namespace brushwalk {

struct Encounter;

/// Writes a `.bwmap`. `convertMap` makes the other formats.
Result<void> saveMap(const Map& map, const std::filesystem::path& path);

/// Writes CSV or JSON, as the extension says.
Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters,
                            const std::filesystem::path& path);

} // namespace brushwalk
