#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// What the checks, the routes and a survey say of one level, in brief.
struct LevelVerdict {
    Verdict survey = Verdict::Unproved;
    bool hasGoal = false;
    std::string headline;
    std::size_t routes = 0;
    std::vector<std::string> failedRoutes;
    /// Less the dead exits, which are faults of the project's links.
    std::vector<std::string> problems;
    /// As `exitsCutOff` gives them.
    std::set<Id> cutOff;

    bool hasFault() const { return survey == Verdict::Faulty || !failedRoutes.empty() || !problems.empty(); }
    bool isProvedFine() const { return survey == Verdict::Fine && hasGoal && !hasFault(); }
    /// "2 pass", "1 of 3 fails" or "none".
    std::string routeTally() const;
};

/// The exits at which no walk of the survey ends the level: they are out of reach, or another comes first. Empty unless
/// it can be finished.
std::set<Id> exitsCutOff(const Map& map, const Survey& survey);

/// Once `options.stop` is requested, the result means nothing.
LevelVerdict judgeLevel(const MapSnapshot& level, const SurveyOptions& options);

} // namespace brushwalk
