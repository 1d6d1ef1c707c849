#pragma once

#include "runtime/sim/Walk.h"

namespace brushwalk {

/// Overwrites no file but a walk. If the old walk has the same inputs, its author's notes are kept.
Result<void> saveWalk(const Walk& walk, const std::filesystem::path& path);

} // namespace brushwalk
