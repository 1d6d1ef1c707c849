#pragma once

#include "runtime/storage/Output.h"

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

namespace brushwalk {

inline constexpr std::size_t backupsKept = 5;

/// An earlier version of a map's file.
struct Backup {
    /// Rises with each one made.
    int number = 0;
    std::filesystem::path path;
};

/// The latest first.
std::vector<Backup> backupsOf(const std::filesystem::path& file);

/// Copies the file before `replacement` is written over it, unless that would keep nothing new.
Result<void> backUp(const std::filesystem::path& file, std::string_view replacement);

/// Writes a map's text. It replaces only a map of the same kind, and only once that is backed up.
Result<void> replaceMap(const std::filesystem::path& file, FileKind kind, std::string_view text);

} // namespace brushwalk
