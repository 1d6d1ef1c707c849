#pragma once

#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// The same stroke on a small and on a large terrain, in the editor's window.
std::vector<Row> terrainRows();

} // namespace brushwalk::test
