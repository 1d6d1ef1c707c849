#pragma once

#include "runtime/map/Map.h"

#include <filesystem>

// An exported game is a project too. Its folder holds `play`, a project file with `title`, `start` and `build`, and
// each level as a `.bwmap` at the path that it has in the project, so that every `next` resolves as it did there. Such
// a map states its whole player and game, and names its own assets by relative paths. `play` with no map plays the
// project in the folder above the one that its program is in: `play` is a script that runs `runtime/brushwalk-play`.

namespace brushwalk {

inline constexpr std::string_view projectFileName = "brushwalk-project.json";
inline constexpr std::string_view projectFormatName = "brushwalk-project";
inline constexpr int projectFormatVersion = 1;
/// Lists the files that an export has written into its folder.
inline constexpr std::string_view exportLedgerName = ".brushwalk-export";

/// What an exported game says of itself.
struct Build {
    /// Eight hexadecimal digits, from the content of the levels and their assets.
    std::string name;
    /// A tester's build has the readouts, no-clip and F8 reports. A player's has none of them.
    bool isForTesters = false;

    bool operator==(const Build&) const = default;
};

/// What the maps below one folder share. Every path is absolute.
struct Project {
    std::filesystem::path folder;
    /// The folder's name, if the file gives none.
    std::string title;
    /// The first level, which may not exist. Empty if the file names none.
    std::filesystem::path start;
    std::vector<std::filesystem::path> textures;
    std::filesystem::path prefabs;
    std::vector<std::filesystem::path> definitions;
    /// One of `ImportRules::games`, or empty.
    std::string game;
    PlayerSettings player = PlayerSettings();
    /// Only an exported game has one.
    std::optional<Build> build;
    KeyValues unknownKeys;

    std::filesystem::path file() const { return folder / projectFileName; }
    /// The level's path from the project's folder, as in `maps/cellar.bwmap`.
    std::string nameOf(const std::filesystem::path& level) const;

    bool operator==(const Project&) const = default;
};

/// `file` names the text in messages, and its paths start at `folder`. `warnings` gains the keys that look misspelt.
Result<Project> parseProject(std::string_view text, const std::string& file, const std::filesystem::path& folder,
                             std::vector<Problem>* warnings = nullptr);
/// Of a project's folder, or of its file.
Result<Project> loadProject(const std::filesystem::path& path, std::vector<Problem>* warnings = nullptr);
std::string writeProject(const Project& project);

/// Whether this is a project's own folder, or its file.
bool isProject(const std::filesystem::path& path);
/// The nearest folder that holds a project file, going up from this absolute one.
std::optional<std::filesystem::path> projectFolderAbove(const std::filesystem::path& folder);
/// Whether this is the `map.bwmap` of a map's exported folder, which is complete wherever it lies.
bool isLoneExport(const std::filesystem::path& mapFile);
/// The project that a map's file belongs to; null for none, and for a lone export.
Result<std::shared_ptr<const Project>> projectOfMap(const std::filesystem::path& mapFile,
                                                    std::vector<Problem>* warnings = nullptr);

/// The level that an exit's `next` means in a map of this folder; empty if there is no such file. Backslashes may part
/// the path, letter case may differ and the ending may be left out. A `.bwmap` stands for the import of the same name.
std::optional<std::filesystem::path> findLevel(const std::filesystem::path& mapFolder, std::string_view next);

/// How walks and reports name the level that they were made in.
struct LevelLabel {
    /// The path in its project or, without one, the name of the file. For an export, that of the map it was made from.
    std::string level;
    /// Empty for a map that is no export, and for an export of an earlier release.
    std::string build;
};

LevelLabel labelOf(const Map& map, const std::filesystem::path& mapFile);
/// The comment that a lone export's ledger starts with, which is where `labelOf` looks.
std::string ledgerHeadingOf(const LevelLabel& label);

/// What makes the project's settings the map's own, for a map that moves to a folder outside the project. Otherwise
/// empty.
MapChange changeOfLeavingProject(const Map& map, const std::filesystem::path& newFolder);

} // namespace brushwalk
