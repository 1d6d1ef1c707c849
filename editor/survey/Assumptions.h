#pragma once

#include "editor/survey/ReachabilityGraph.h"

namespace brushwalk::surveying {

/// A sentence for each place at which something stood in for a monster, a weapon or a script.
std::vector<std::string> assumptionsOf(const ReachabilityGraph& reachability);
/// Sentences about what in the map a survey does not test.
std::vector<std::string> limitsOf(const SurveyWorld& level);
/// A sentence for each platform that the player can hold up, and so put out of step with one that leads further.
std::vector<std::string> stalledFerriesOf(const ReachabilityGraph& reachability);
/// The classes that can block, carry or kill the player in their game, and do not here.
std::vector<std::string> unsimulatedClassesOf(const SurveyWorld& level);

} // namespace brushwalk::surveying
