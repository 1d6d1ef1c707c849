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

    bool hasFault() const { return survey == Verdict::Faulty || !failedRoutes.empty() || !problems.empty(); }
    bool isProvedFine() const { return survey == Verdict::Fine && hasGoal && !hasFault(); }
    /// "2 pass", "1 of 3 fails" or "none".
    std::string routeTally() const;
};

/// Once `options.stop` is requested, the result means nothing.
LevelVerdict judgeLevel(const MapSnapshot& level, const SurveyOptions& options);

} // namespace brushwalk
