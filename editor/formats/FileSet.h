#pragma once

#include "runtime/base/Progress.h"

#include <filesystem>
#include <map>
#include <set>

namespace brushwalk {

/// Changes to the files of one folder, which are made all together or not at all. Paths start at the folder.
struct FileSet {
    std::filesystem::path folder;
    std::map<std::filesystem::path, std::string> written;
    std::set<std::filesystem::path> removed;
    /// Those of `written` that can be run.
    std::set<std::filesystem::path> programs;

    /// Makes the folder if need be. It refuses a path that would lead out of the folder. Cancelling is a failure too.
    Result<void> commit(const Progress& progress = {}) const;
};

/// Whether the path stays inside the folder, with no `..` and through nothing but real folders.
bool staysInside(const std::filesystem::path& folder, const std::filesystem::path& path);

} // namespace brushwalk
