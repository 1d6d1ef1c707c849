#pragma once

#include "editor/survey/TakeOffs.h"

namespace brushwalk::surveying {

/// The flight that a teleporter or a push begins, without steering.
struct Throw {
    Vec3 start{0};
    Vec3 top{0};
    /// Seconds until the top.
    double rise = 0;
};

/// Empty for a part that leaves the player on the ground.
std::optional<Throw> throwOf(const SurveyWorld& level, const Part& part);
/// Of the nodes from `first` on, those that stand a step from the part's volume.
std::vector<int> nodesBeside(const SurveyWorld& level, const Graph& graph, const Part& part, int first);

/// A step onto a belt ends where that does. These are on the floor along its sides, at the height of the
/// position. Empty for any other part.
std::vector<Vec3> spotsBesideBelt(const SurveyWorld& level, const Part& belt, const Vec3& beside);

/// Moves that steer to above one of the spots as soon as can be, and so come straight down on it: off a cliff, out of a
/// teleporter or from a push. Others step off a belt on its way. They begin at the nodes from `first` on.
std::vector<std::pair<int, Move>> movesToLandings(const SurveyWorld& level, const Graph& graph, int first,
                                                  const TakeOffs& cliffs, std::span<const Aim> spots,
                                                  const AimAt& aimAt);

} // namespace brushwalk::surveying
