#pragma once

#include "editor/cli/Commands.h"
#include "editor/formats/JUnit.h"

namespace brushwalk::cli {

/// The name of each map in reports. Reports are shared, so absolute paths lose the folders that they have in common.
std::vector<std::string> namesInReports(std::span<const std::string> maps);

/// A suite for a map that could not be tested. Without it, a CI server would show an earlier run's report, or none.
JUnitSuite unreadableSuite(const std::string& name, Problem failure);

/// As `reportFailure`, and writes an `unreadableSuite` for `--junit`.
int reportNotRun(const Problem& failure, const Arguments& arguments);

/// Before any work: no report may replace an input, another report, or a file of another kind.
Result<void> checkReports(const Arguments& arguments);

} // namespace brushwalk::cli
