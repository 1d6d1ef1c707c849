#pragma once

#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// Stalls when all of 100,000 brushes are moved by a key or a drag, and when that is undone.
std::vector<Row> moveAllRows();

} // namespace brushwalk::test
