#pragma once

#include "runtime/base/Problem.h"

#include <filesystem>

namespace brushwalk {

/// Replaces the file in one step. On failure it is left as it was.
Result<void> writeAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Goes as far as `writeAtomically` can without changing anything.
Result<void> tryWriting(const std::filesystem::path& path);

inline std::unexpected<Problem> unwritable(const std::filesystem::path& path, const std::string& reason)
{
    return std::unexpected(Problem{path.string(), 0, "cannot be written: " + reason});
}

} // namespace brushwalk
