#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/ReachabilityGraph.h"

// What a skilled player can do, and the bot does not. No verdict of "finishable" may rest on it.
namespace brushwalk::surveying {

/// Sentences about the tricks that this player has in this level.
std::vector<std::string> tricksNotTried(const SurveyWorld& level);

/// Jumps with the speed that a trick would give at floor and volumes that were not reached, and explores from there.
/// Returns a sentence for each kind of fault that may follow. No walk shows those, since the speed is put in by hand.
std::vector<std::string> doubtsBeyondTricks(const ReachabilityGraph& reachability, const Features& features,
                                            const LatchExamples& examples);

} // namespace brushwalk::surveying
