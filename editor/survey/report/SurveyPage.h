#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// One HTML page to sign a level off by. It needs no other file, and has no script, so that a CI server shows all of
/// it. `title` names the map, and `lost` is as from `lostSince`.
std::string surveyHtml(const Survey& survey, const std::string& title, Severity failOn = Severity::Warning,
                       std::span<const std::string> lost = {});

} // namespace brushwalk
