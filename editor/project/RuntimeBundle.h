#pragma once

#include "editor/formats/FileSet.h"

#include <vector>

namespace brushwalk {

/// Adds `play`, and in `runtime/` the `brushwalk-play` that is installed beside this program, with the libraries, Qt
/// plugins and font that a system with only X and Mesa lacks. `licences/` gets their notices, and `warnings` those
/// that were not found. Throws ReadFailure.
void bundleRuntime(FileSet& files, std::vector<Problem>& warnings, const Progress& progress);

} // namespace brushwalk
