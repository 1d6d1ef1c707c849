#pragma once

#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// The editor beside DarkRadiant, both as their users run them. Empty, and says why, when a program is missing.
std::vector<Row> peerEditorRows();

} // namespace brushwalk::test
