#pragma once

#include "runtime/map/MapFile.h"

namespace brushwalk {

/// In any letter case. The extension starts with its dot.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);
bool isNativeMap(const std::filesystem::path& path);

/// Reads a map in any format that we know, going by its extension, or the map of an exported folder.
Result<LoadedMap> openMap(const std::filesystem::path& path);

} // namespace brushwalk
