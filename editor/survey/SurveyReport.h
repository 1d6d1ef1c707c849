#pragma once

#include "editor/survey/Survey.h"

// A survey for readers outside the editor. `title` names the map.
namespace brushwalk {

/// One line: the area, the goals and the number of findings.
std::string summaryOf(const Survey& survey);

/// A case for each finding, of which an accepted one is skipped, and one for the exploring itself.
std::string surveyJUnit(const Survey& survey, const std::string& title);

/// One page that needs no other file, with a plan of the floor.
std::string surveyHtml(const Survey& survey, const std::string& title);

} // namespace brushwalk
