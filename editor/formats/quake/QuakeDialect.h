#pragma once

#include "editor/formats/quake/QuakeContents.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// How a `.map` was written. An imported map keeps it, so that it goes back out as its game's compiler expects.
struct QuakeDialect {
    /// `Mixed` has both Valve and `brushDef` brushes.
    enum class Faces : std::uint8_t { Standard, Valve, BrushDef, BrushDef3, Mixed };

    Faces faces = Faces::Valve;
    /// As TrenchBroom names it in the file's first line; empty for none.
    std::string game;
    /// How many numbers every face has after its alignment, at least.
    std::size_t numbers = 0;
    /// Of the `Version` line that opens a Doom 3 map; 0 for none.
    int version = 0;
    /// The games draw a letter for each byte, so text that was not UTF-8 must not become so.
    bool singleBytes = false;

    /// `text` is the file's, decoded.
    static QuakeDialect of(std::string_view text, std::span<const QuakeEntity> entities);
    /// What the map has kept, if that was for its present game. Otherwise what suits the game and its faces.
    static QuakeDialect of(const Map& map);
    void keepIn(Map& map) const;

    ContentsIn languageFor(const GameProfile& profile) const;
};

/// The map's game. One that has none is written for Quake or, if it has patches, for Quake 3.
const GameProfile& exportGameOf(const Map& map);

} // namespace brushwalk
