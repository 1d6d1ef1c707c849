#pragma once

#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// How long the editor's window is held up in a large map, and what it draws when left alone. It needs an application
/// and OpenGL.
std::vector<Row> fluidityRows();

} // namespace brushwalk::test
