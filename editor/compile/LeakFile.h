#pragma once

#include "runtime/base/Problem.h"
#include "runtime/geometry/Vector.h"

#include <filesystem>
#include <vector>

// The point file, .pts or .lin, in which a compiler records the way from an entity to the void.

namespace brushwalk {

inline constexpr std::size_t maxLeakFileBytes = std::size_t{16} << 20;
inline constexpr std::size_t maxLeakPoints = 250'000;

/// The trail's ends and corners, in our axes: two or more. Throws ReadFailure.
std::vector<Vec3> parseLeakFile(std::string_view text);
Result<std::vector<Vec3>> readLeakFile(const std::filesystem::path& path);

} // namespace brushwalk
