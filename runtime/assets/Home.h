#pragma once

#include "runtime/base/Text.h"

#include <filesystem>

namespace brushwalk {

/// The folder that a map's assets belong in: its own or, if that is called `maps`, the one above.
inline std::filesystem::path homeOf(const std::filesystem::path& mapFolder)
{
    return equalIgnoringCase(mapFolder.filename().native(), "maps") ? mapFolder.parent_path() : mapFolder;
}

} // namespace brushwalk
