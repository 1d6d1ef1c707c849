#pragma once

#include "runtime/map/Map.h"

// A map that someone sent can name any file of this user's. So an export packs files only from the map's home, and from
// the places that this user has allowed for the maps of that home.

namespace brushwalk {

/// Those of the files that may not be packed for a map in this folder. `alsoAllowed` are folders for this one time.
std::vector<std::filesystem::path> filesOutOfBounds(const std::set<std::filesystem::path>& files,
                                                    const std::filesystem::path& mapFolder,
                                                    std::span<const std::filesystem::path> alsoAllowed = {});

/// Refuses, with the list of those files, if there is one.
Result<void> checkPackable(const std::set<std::filesystem::path>& files, const std::filesystem::path& mapFolder,
                           std::span<const std::filesystem::path> alsoAllowed);

/// Remembers that the user has chosen or agreed to these folders, or to the folders of these files.
void allowAssets(const std::filesystem::path& mapFolder, std::span<const std::filesystem::path> places);

/// For a map that the user saves into another folder: what it can pack now, it may pack from there too.
void carryAllowedAssets(const Map& map, const std::filesystem::path& newFolder);

} // namespace brushwalk
