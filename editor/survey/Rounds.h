#pragma once

#include "editor/survey/SurveyWorld.h"

#include <unordered_map>

namespace brushwalk::surveying {

/// What movers do to a way at the best moment that is left of their tracks, for a player who sets off from a state. One
/// that rests there stays as it is drawn.
class Rounds {
public:
    explicit Rounds(const SurveyWorld& level) : m_level(level) {}

    /// Whether it goes round for ever, or is a stepping stone that is under way or as it was at the start.
    bool knows(const Part& part, const Activity& activity);
    bool letsBy(const Part& mover, const State& start, const Sweep& way);
    /// The highest point at which the way, which leads down, can end on top of it.
    std::optional<Vec3> landingOn(const Part& mover, const State& start, const Sweep& way);

private:
    struct Moment {
        Pose pose;
        Bounds box;
    };

    std::span<const Moment> momentsOf(const Part& mover, const State& start, const Vec3& position);

    const SurveyWorld& m_level;
    std::unordered_map<Id, std::vector<Moment>> m_moments;
    std::unordered_map<Id, bool> m_isStone;
};

/// No player gets from the one position to the other in fewer ticks.
double leastTicksBetween(const SurveyWorld& level, const Vec3& from, const Vec3& to);
/// Where the body, falling along the way, lands on the mover in this pose.
std::optional<Vec3> landingOn(const SurveyWorld& level, const Part& mover, const Pose& pose, const Sweep& way);

} // namespace brushwalk::surveying
