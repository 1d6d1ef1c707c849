#pragma once

#include "runtime/map/Map.h"

namespace brushwalk::test {

/// A square field of blocks, with a spawn on the one in its middle.
Map fieldOf(int brushes);

} // namespace brushwalk::test
