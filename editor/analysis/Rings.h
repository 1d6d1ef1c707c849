#pragma once

#include "runtime/parts/EntityGraph.h"

namespace brushwalk {

/// The sets of parts that, once one of them is fired, keep firing each other with nothing that could stop them.
std::vector<std::vector<Id>> endlessRings(const EntityGraph& entityGraph);

} // namespace brushwalk
