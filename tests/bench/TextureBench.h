#pragma once

#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// Stalls and memory when a map of many or large textures is opened and closed, and when unused ones are browsed.
std::vector<Row> textureRows();

} // namespace brushwalk::test
