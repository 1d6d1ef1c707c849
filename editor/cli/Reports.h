#pragma once

#include "editor/cli/Commands.h"
#include "editor/formats/JUnit.h"

namespace brushwalk::cli {

/// What reports call each map. They are passed around, so an absolute path loses the folders that all such maps share.
std::vector<std::string> namesInReports(std::span<const std::string> maps);

/// For a map that could not be tested. Without it, a CI server would show the report of an earlier run, or none.
JUnitSuite unreadableSuite(const std::string& name, Problem failure);

/// `reportFailure`, with such a suite for `--junit`.
int reportNotRun(const Problem& failure, const Arguments& arguments);

/// Before any work: no report may replace an input, another report, or a file of another kind.
Result<void> checkReports(const Arguments& arguments);

} // namespace brushwalk::cli
