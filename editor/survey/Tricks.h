#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/Flow.h"
#include "editor/survey/TakeOffs.h"

#include <set>

// The jumps that a skilled player has, and the bot lacks. No verdict of "finishable" may rest on them.
namespace brushwalk::surveying {

/// How many times the running speed this player can take into a jump; 0 for a player who has no trick.
double trickGainOf(const SurveyWorld& level);
/// The same for a jump from this position, which may have a long run-up.
double trickGainAt(const SurveyWorld& level, const Vec3& position);
/// How many times quicker than the bot a player can be between these places, where hops may also keep the speed of a
/// push.
double hasteOn(const SurveyWorld& level, const Vec3& from, const Bounds& to);
/// As the start of a sentence.
std::string_view trickNameOf(const SurveyWorld& level, bool isJump);
/// Sentences about what this player can do in this level beyond all that is tried.
std::vector<std::string> tricksNotTried(const SurveyWorld& level);

/// Aims trick jumps at whatever they would reach in a situation in which it has not been reached: new floor and
/// volumes, and known floor by a shortcut past a gate.
class TrickJumps {
public:
    TrickJumps(const SurveyWorld& level, const Features& features) : m_level(level), m_features(features) {}

    /// Those that have not been handed out yet, each with its node.
    std::vector<std::pair<int, Move>> takeDue(const Graph& graph, Flow& flow);

private:
    const SurveyWorld& m_level;
    const Features& m_features;
    /// The index of a perch or, after those, of a lure; and a node.
    std::set<std::pair<std::size_t, int>> m_taken;
    /// By place, as `trickGainAt`.
    std::unordered_map<int, double> m_gains;
};

} // namespace brushwalk::surveying
