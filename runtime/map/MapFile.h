#pragma once

#include "runtime/base/Progress.h"
#include "runtime/map/Map.h"

#include <filesystem>

namespace brushwalk {

inline constexpr std::string_view mapFormatName = "brushwalk-map";
/// The newest. A map that uses nothing new is written as version 1, which earlier releases open.
inline constexpr int mapFormatVersion = 3;
/// The map's name inside an exported folder.
inline constexpr std::string_view exportedMapName = "map.bwmap";

struct ModelReader;

struct LoadedMap {
    Map map;
    std::vector<Problem> warnings;
    /// Invalid values that were kept, so that they can be fixed in the editor. Each is among the warnings too. Play
    /// reads such a value as the default, so a program that only plays should refuse the map.
    std::vector<Problem> faults;
};

/// `file` names the text in messages, and its paths start at `folder`. Being stopped by `progress` is a failure.
Result<LoadedMap> parseMap(std::string_view text, const std::string& file, const std::filesystem::path& folder = {},
                           const Progress& progress = {});
/// Reads a `.bwmap`, or the map of an exported folder, with its instances and what it takes from its project. Without
/// `models`, a prop that collides is one of its faults.
Result<LoadedMap> loadMap(const std::filesystem::path& path, const Progress& progress = {},
                          const ModelReader* models = nullptr);
/// Expands the instances and props of the map that was read from this file, afresh. Each that fails is a fault.
void joinSources(LoadedMap& loaded, const std::filesystem::path& file, const ModelReader* models);
/// Gives the map that was read from this file its project. A project file that cannot be read is one of its faults.
void joinProject(LoadedMap& loaded, const std::filesystem::path& file);

/// The `.bwmap` text. Reading it and writing it again changes no byte.
std::string writeMap(const Map& map);
/// As the other `writeMap`, with paths relative to another folder than the map's own.
std::string writeMap(const Map& map, const std::filesystem::path& folder);

/// What a reader should warn of in a brush that it has read; empty for a sound one.
std::optional<std::string> warningAbout(const Brush& brush);

} // namespace brushwalk
