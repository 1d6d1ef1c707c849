#pragma once

#include "editor/analysis/MapSnapshot.h"
#include "editor/session/Prompts.h"

namespace brushwalk {

/// If an export of the map would pack files from outside its home, lists them and asks. A yes is remembered.
bool mayPackAssets(Prompts& prompts, const MapSnapshot& snapshot, bool withAvatar);
/// The same for files that `filesOutOfBounds` has found for a map in this folder.
bool mayPackFiles(Prompts& prompts, std::span<const std::filesystem::path> outside,
                  const std::filesystem::path& mapFolder);

} // namespace brushwalk
