#pragma once

#include "runtime/sim/Walk.h"

namespace brushwalk {

/// It replaces nothing but a walk. If that has the same inputs, its author's notes stay.
Result<void> saveWalk(const Walk& walk, const std::filesystem::path& path);

} // namespace brushwalk
