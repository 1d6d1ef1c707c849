#pragma once

#include "runtime/map/MapFile.h"

namespace brushwalk {

/// Reads a Quake, Hexen 2, Half-Life, Quake 2, Quake 3 or Doom 3 `.map`. `file` names the text in messages.
Result<LoadedMap> importQuakeMap(std::string_view text, const std::string& file);

} // namespace brushwalk
