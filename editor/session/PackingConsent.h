#pragma once

#include "editor/analysis/MapSnapshot.h"
#include "editor/session/Prompts.h"

namespace brushwalk {

/// If an export of the map would pack files from outside its home, lists them and asks. A yes is remembered.
bool mayPackAssets(Prompts& prompts, const MapSnapshot& snapshot, bool withAvatar);

} // namespace brushwalk
