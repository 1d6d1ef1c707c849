#pragma once

#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// What a view costs while it is hidden or minimised, in play and in the preview of motion.
std::vector<Row> hiddenViewRows();

} // namespace brushwalk::test
