#pragma once

#include "runtime/base/Progress.h"
#include "runtime/map/MapFile.h"
#include "runtime/parts/games/GameChange.h"

namespace brushwalk {

/// Reads a Quake, Hexen 2, Half-Life, Quake 2, Quake 3 or Doom 3 `.map`. `file` names the text in messages. Given the
/// file's own bytes, the map keeps their encoding for the way back out.
Result<LoadedMap> importQuakeMap(std::string_view bytes, const std::string& file, const Progress& progress = {},
                                 const TextureFinder& finder = {});

/// Reads what an editor puts on the clipboard: entities, or brushes with no entity around them.
/// `game` is that of the map that it is for; without one, the text is taken for what it looks like.
Result<LoadedMap> importQuakeClipping(std::string_view text, const std::string& source,
                                      const GameProfile* game = nullptr);

} // namespace brushwalk
