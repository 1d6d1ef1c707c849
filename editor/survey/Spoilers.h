#pragma once

#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// A switch is placed to be reached. This is a sentence about the first that the bot never came to, and that could
/// shut, disable or take away something that has a say in where the player gets. Empty without any.
std::optional<std::string> missedSpoilerOf(const SurveyWorld& level, const Graph& graph);

} // namespace brushwalk::surveying
