#pragma once

#include "editor/formats/FileSet.h"
#include "editor/formats/Losses.h"
#include "runtime/map/Map.h"

// The writers of the table in Formats.h.

namespace brushwalk {

/// In another folder than the map's own, the file names the textures that it leaves behind.
FileSet nativeMapFiles(const Map& map, const std::filesystem::path& path, Losses& losses, const Progress& progress);
FileSet quakeMapFiles(const Map& map, const std::filesystem::path& path, Losses& losses, const Progress& progress);
FileSet glbFiles(const Map& map, const std::filesystem::path& path, Losses& losses, const Progress& progress);
FileSet objFiles(const Map& map, const std::filesystem::path& path, Losses& losses, const Progress& progress);

} // namespace brushwalk
