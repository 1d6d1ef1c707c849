#pragma once

#include "runtime/sim/Replay.h"

namespace brushwalk {

bool usesNoClip(const Walk& walk);

/// Prints what failed in a finished replay of the walk, or why it proves nothing, and returns the exit code.
int reportReplay(const Walk& walk, const Replay& replay);

} // namespace brushwalk
