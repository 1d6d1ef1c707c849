#pragma once

#include "editor/project/Levels.h"

namespace brushwalk {

/// The levels of a game, as they are saved.
struct OpenedGame {
    Project project;
    std::vector<Level> levels;
    /// One for each level.
    std::vector<Map> maps;

    /// The levels, and the assets that they use.
    std::set<std::filesystem::path> sourceFiles() const;
};

using LevelOpener = std::function<Result<LoadedMap>(const std::filesystem::path& file)>;
/// Refused without a first level, and if a level that it leads to cannot be read. Any other that cannot be read is
/// left out, with a warning.
Result<OpenedGame> openGame(const LevelSet& set, const LevelOpener& open, std::vector<Problem>& warnings);

struct GameExportOptions {
    /// With `play`, and all that it needs.
    bool isStandalone = true;
    bool isForTesters = false;
    /// As for `checkPackable`.
    std::vector<std::filesystem::path> allowedFolders;
};

/// Writes a folder or, for a name that `isGameArchive`, an archive. What an earlier export wrote is replaced, and it is
/// refused where it would replace anything else. On failure, which cancelling is too, nothing has changed.
Result<Build> exportGame(const OpenedGame& game, const std::filesystem::path& destination,
                         const GameExportOptions& options, std::vector<Problem>& warnings,
                         const Progress& progress = {});

} // namespace brushwalk
