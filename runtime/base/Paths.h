#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// A map's file names other files relative to its own folder. In memory those paths are absolute, so that they stay
// valid through Save As, undo and the clipboard.

namespace brushwalk {

/// The absolute path of the folder that holds the file. For a symbolic link, that is the folder of its target.
std::filesystem::path folderOf(const std::filesystem::path& file);

/// The absolute path of the file itself, which stays a symbolic link if it is one.
std::filesystem::path wholePathOf(const std::filesystem::path& file);

/// Whether `path` is `place`, or lies below it. Both are taken as they are written.
bool isWithin(const std::filesystem::path& place, const std::filesystem::path& path);

/// What a path written in a file of `folder` means. With no folder, or no path, it stays as written.
std::filesystem::path pathIn(const std::filesystem::path& folder, std::string_view written);

/// How a file in `folder` writes the path: relative, unless the two share only the root.
std::string pathFrom(const std::filesystem::path& folder, const std::filesystem::path& path);

/// What the folder holds under this name or, failing that, under the name in another letter case.
std::optional<std::filesystem::path> entryNamed(const std::filesystem::path& folder, const std::filesystem::path& name);

/// The file or folder, wherever another machine has left it: where the path says, or else by its own name in any letter
/// case, in `folder`, in its `textures`, `wads`, `models` or `sounds`, or in the folder above. Backslashes may part the
/// path.
std::optional<std::filesystem::path> findFile(const std::filesystem::path& path, const std::filesystem::path& folder);
/// As `findFile`, but a file that is nowhere keeps its path.
std::filesystem::path foundOrAsNamed(const std::filesystem::path& path, const std::filesystem::path& folder);

/// In any letter case. The extension starts with its dot.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);

} // namespace brushwalk
