#pragma once

#include "editor/formats/JUnit.h"
#include "editor/survey/Survey.h"

namespace brushwalk {

/// As `Survey::verdict`, but a level that cannot be finished is faulty even when its findings are accepted.
Verdict overallVerdictOf(const Survey& survey);
/// A short sentence that says whether the level can always be finished.
std::string headlineOf(const Survey& survey);
/// The headline without its full stop, and with the number of faults, since it would hide a hole in a level that can be
/// finished.
std::string shortVerdictOf(const Survey& survey);
/// The share of the floor, the goals and the items that were reached, and the number of findings.
std::string tallyOf(const Survey& survey);
/// The label of the spawn that the finding's walk begins at; empty in a map without one.
std::string spawnOf(const Survey& survey, const Finding& finding);

/// A case for the exploring itself, one for each finding, and one for each sentence of `lost`. A finding that is
/// accepted, or less severe than `failOn`, is skipped. `title` names the map.
JUnitSuite surveySuite(const Survey& survey, const std::string& title, Severity failOn,
                       std::span<const std::string> lost);
/// The XML of that suite.
std::string surveyJUnit(const Survey& survey, const std::string& title, Severity failOn,
                        std::span<const std::string> lost);

} // namespace brushwalk
