#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A sentence for each kind of fault in an exploration with trick jumps. No walk shows such a fault, so it is no
/// finding. The exploration without them must have had no open error.
std::vector<std::string> doubtsAbout(const std::shared_ptr<const SurveyWorld>& level, Exploration withTricks);

} // namespace brushwalk::surveying
