#pragma once

#include "runtime/map/Problem.h"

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

} // namespace brushwalk
