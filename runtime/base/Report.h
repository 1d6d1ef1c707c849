#pragma once

#include "runtime/base/Problem.h"

#include <iostream>
#include <span>

// How our programs report on a terminal.

namespace brushwalk {

inline constexpr int exitFine = 0;
/// The program ran, and found something wrong with the level.
inline constexpr int exitFinding = 1;
/// Bad usage, unreadable input or a failed write.
inline constexpr int exitFailure = 2;
/// Nothing failed, but nothing was proved.
inline constexpr int exitUnproved = 3;

inline int reportFailure(const Problem& problem)
{
    std::cerr << problem.text() << '\n';
    return exitFailure;
}

inline void reportWarnings(std::span<const Problem> warnings)
{
    for (const Problem& warning : warnings) {
        std::cerr << Problem{warning.file, warning.line, "warning: " + warning.what}.text() << '\n';
    }
}

inline int reportFindings(std::span<const Problem> findings)
{
    for (const Problem& finding : findings) {
        std::cerr << finding.text() << '\n';
    }
    return findings.empty() ? exitFine : exitFinding;
}

} // namespace brushwalk
