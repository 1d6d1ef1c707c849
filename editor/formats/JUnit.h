#pragma once

#include <span>
#include <string>
#include <vector>

namespace brushwalk {

struct JUnitCase {
    std::string name;
    /// Empty for a case that passed.
    std::vector<std::string> failures;
    double seconds = 0;
    /// When not empty, why the case does not count.
    std::string skipped;
    /// When not empty, why the case could be neither passed nor failed.
    std::string error;
};

struct JUnitSuite {
    std::string name;
    std::vector<JUnitCase> cases;
};

/// The XML that CI servers read. Names and messages stay text, whatever they hold. Servers tell cases
/// apart by name, so one that repeats an earlier name gets a number.
std::string writeJUnit(std::span<const JUnitSuite> suites);

} // namespace brushwalk
