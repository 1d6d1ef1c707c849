#pragma once

#include "editor/analysis/Exits.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Project.h"

namespace brushwalk {

/// The levels that make up a game.
struct LevelSet {
    Project project;
    /// Every `.bwmap` below the project's folder counts, and not only those that the first level leads to.
    bool isWhole = true;

    /// The game that starts at this map, and has the levels that it leads to.
    static LevelSet startingAt(const std::filesystem::path& mapFile, const Project* project);
    bool operator==(const LevelSet&) const = default;
};

struct Level {
    std::filesystem::path file;
    /// As `Project::nameOf` gives it.
    std::string name;
    /// It is the first level, or exits lead from there to it.
    bool isReached = false;
    /// As `waysOutOf` gives them, or why it cannot be read.
    Result<std::vector<LevelExit>> exits;
    /// As `exitsCutOff` gives them, once it has been surveyed.
    std::set<Id> cutOff;
};

/// A map with an invalid value cannot be played, and so is refused.
Result<LoadedMap> playable(Result<LoadedMap> loaded);

/// Its exits and, with an empty `next`, what ends the game there.
std::vector<LevelExit> waysOutOf(const Map& map);

using ExitReader = std::function<Result<std::vector<LevelExit>>(const std::filesystem::path& file)>;
/// Opens the level with its own project.
Result<std::vector<LevelExit>> readExits(const std::filesystem::path& file);

/// First those that are reached, the nearest first, and then the others by name. Each is read once, in that order.
/// Prefabs, exports, hidden folders and other projects below the project's folder hold no levels, and a
/// map that another has an instance of is one only if an exit leads to it.
std::vector<Level> levelsOf(const LevelSet& set, const ExitReader& read = readExits);

/// Something wrong with the way in which levels lead to each other.
struct LinkFault {
    enum class Kind : std::uint8_t { NoStart, DeadExit, UnreachedLevel, NoEnding };

    Kind kind = Kind::NoStart;
    /// The level, or the project's file.
    std::filesystem::path file;
    std::string message;
    Id entity = noId;
};

/// `noStart`, `deadExit`, `unreachedLevel` or `noEnding`.
std::string_view nameOf(LinkFault::Kind kind);

/// No level is called unreached while one that could lead to it cannot be read. An exit that is cut off leads nowhere.
std::vector<LinkFault> linkFaultsOf(const Project& project, std::span<const Level> levels);

} // namespace brushwalk
