#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// Text for an element or a quoted attribute.
std::string asHtml(std::string_view text);

/// The progression graph, as an `svg` element.
std::string progressionSvg(const Progression& progression);

/// The floor from above, with the findings, and the switches for its storeys and its zoom.
std::string planHtml(const Survey& survey);

} // namespace brushwalk
