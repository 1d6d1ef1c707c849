#pragma once

#include "runtime/assets/GameFiles.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// The colours of a WAD2 or a `.wal`.
struct Palette {
    /// 256 RGB triples; empty when there is no palette, or it cannot be read.
    std::string triples;
    /// The file on disk that has it; empty for none.
    std::filesystem::path holder;
    std::optional<Problem> fault;
};

/// A loose palette for a WAD: one among the look's sources, or else the game's, near the WAD or the map. Empty for
/// none.
std::filesystem::path paletteFor(const std::filesystem::path& wad, const Map& map);

/// That of `paletteFor`, or else the one in the game's archives, which also win over the home's own `gfx/palette.lmp`.
Palette wadPalette(const std::filesystem::path& wad, const Map& map, const GameFiles& game);

/// That of the game's `pics/colormap.pcx`.
Palette walPalette(const GameFiles& game);

} // namespace brushwalk
