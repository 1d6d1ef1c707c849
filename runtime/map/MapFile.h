#pragma once

#include "runtime/map/Map.h"

#include <filesystem>

namespace brushwalk {

inline constexpr std::string_view mapFormatName = "brushwalk-map";
inline constexpr int mapFormatVersion = 1;
/// The map's name inside an exported folder.
inline constexpr std::string_view exportedMapName = "map.bwmap";

struct LoadedMap {
    Map map;
    std::vector<Problem> warnings;
};

/// `file` names the text in messages.
Result<LoadedMap> parseMap(std::string_view text, const std::string& file);

/// Reads a `.bwmap`, or the map of an exported folder.
Result<LoadedMap> loadMap(const std::filesystem::path& path);

/// The `.bwmap` text. Reading it and writing it again changes no byte.
std::string writeMap(const Map& map);

/// What a reader should warn of in a brush that it has read; empty for a sound one.
std::optional<std::string> warningAbout(const Brush& brush);

} // namespace brushwalk
