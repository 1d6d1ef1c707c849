#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// One HTML page to sign a level off by. It needs no other file, and has no script, so that a CI server shows all of
/// it. `title` names the map, and `lost` is as from `lostSince`.
std::string surveyHtml(const Survey& survey, const std::string& title, Severity failOn = Severity::Warning,
                       std::span<const std::string> lost = {});

struct SurveyedLevel {
    std::string name;
    Verdict verdict = Verdict::Unproved;
    std::string headline;
    /// The name of its page's file, beside the project's; empty for none.
    std::string page;
};

/// A page that leads to those of a project's levels. `faults` are sentences about the project as a whole.
std::string projectSurveyHtml(const std::string& title, std::span<const SurveyedLevel> levels,
                              std::span<const std::string> faults);

} // namespace brushwalk
