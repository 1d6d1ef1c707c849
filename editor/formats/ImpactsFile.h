#pragma once

#include "runtime/map/Map.h"
#include "runtime/storage/Output.h"

namespace brushwalk {

struct Encounter;

/// Writes CSV or JSON, as the extension says.
Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters,
                            const std::filesystem::path& path);

} // namespace brushwalk
