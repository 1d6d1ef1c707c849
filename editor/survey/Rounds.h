#pragma once

#include "editor/survey/SurveyWorld.h"

#include <unordered_map>

namespace brushwalk::surveying {

/// What movers do to a way at the best moment of their tracks, whenever that is.
class Rounds {
public:
    explicit Rounds(const SurveyWorld& level) : m_level(level) {}

    bool letsBy(const Part& mover, const Sweep& way);
    /// Whether the way, which leads down, can end on top of it.
    bool catches(const Part& mover, const Sweep& way);

private:
    struct Moment {
        Pose pose;
        Bounds box;
    };

    const std::vector<Moment>& momentsOf(const Part& mover);

    const SurveyWorld& m_level;
    std::unordered_map<Id, std::vector<Moment>> m_moments;
};

/// Whether the crouched body, falling along the way, lands on the mover in this pose.
bool landsOn(const SurveyWorld& level, const Part& mover, const Pose& pose, const Sweep& way);

} // namespace brushwalk::surveying
