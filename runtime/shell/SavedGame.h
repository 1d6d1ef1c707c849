#pragma once

#include "runtime/map/Project.h"
#include "runtime/sim/Walk.h"

namespace brushwalk {

/// Where a player has got to. The state of the level is not stored: playing the walk again restores all of it.
struct SavedGame {
    /// The longest walk, since Continue must play it.
    static constexpr std::int64_t mostTicks = std::int64_t{6} * 3600 * ticksPerSecond;

    /// Its path in the project.
    std::string level;
    /// Of the whole game up to here.
    std::int64_t ticks = 0;
    std::int64_t deaths = 0;
    /// From the level's start to the checkpoint; without inputs before the first.
    Walk walk;
    /// Of the state at the end of the walk. Another result shows that the level has changed.
    std::string hash;
};

Result<SavedGame> parseSavedGame(std::string_view text, const std::string& file);
std::string writeSavedGame(const SavedGame& saved);

/// In the user's folder for data. It is named by the title and the folder, so two games of one title keep a file each.
std::filesystem::path saveFileOf(const Project& project);
/// Empty if the game has never been saved. Until a copy in a new folder has a file of its own, it takes the newest of
/// its title.
Result<std::optional<SavedGame>> loadSavedGame(const Project& project);

/// Renames a file that cannot be read, so that writing a new one does not destroy it.
Result<void> setAsideDamaged(const std::filesystem::path& file);

} // namespace brushwalk
