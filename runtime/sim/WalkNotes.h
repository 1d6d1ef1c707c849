#pragma once

#include "runtime/sim/Walk.h"

namespace brushwalk {

/// `writeWalk` for a walk that was read from `original` and then changed. The author's notes, which a `Walk` does not
/// hold, stay with all that is still there.
std::string rewriteWalk(std::string_view original, const Walk& walk);

} // namespace brushwalk
