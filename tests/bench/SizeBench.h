#pragma once

#include "tests/bench/Rows.h"

#include <vector>

// How costs grow with the size of a map. Each row's ratio is the large map's figure over the small one's.

namespace brushwalk::test {

/// Opening, saving, exporting and memory, at 200,000 brushes and at 20,000.
std::vector<Row> fileRows();

/// Editing, picking, undoing and starting play in the real window, at 100,000 brushes and at 100. It needs a
/// QApplication with OpenGL.
std::vector<Row> editorRows();

} // namespace brushwalk::test
