#pragma once

#include "runtime/base/Text.h"
#include "runtime/map/Project.h"

#include <filesystem>

namespace brushwalk {

/// The folder that a map's assets belong in: its project's; without one its own or, if that is called `maps`,
/// the one above.
inline std::filesystem::path homeOf(const std::filesystem::path& mapFolder)
{
    const bool isInMaps = equalIgnoringCase(mapFolder.filename().string(), "maps");
    return projectFolderAbove(mapFolder).value_or(isInMaps ? mapFolder.parent_path() : mapFolder);
}

} // namespace brushwalk
