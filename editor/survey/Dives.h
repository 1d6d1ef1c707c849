#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/TakeOffs.h"

namespace brushwalk::surveying {

/// A step off an edge falls close by and a jump flies far, so both miss what lies between on a long way down. This aims
/// at what has been missed.
class Dives {
public:
    Dives(const SurveyWorld& level, const Features& features)
        : m_level(level), m_missed(features.perches), m_berths(features.berths), m_lures(luresOf(level))
    {
    }

    /// From the nodes that are new since the last time, each with its move. `isMet` tells the lures that need none.
    std::vector<std::pair<int, Move>> takeDue(const Graph& graph, const std::function<bool(Id)>& isMet);

private:
    const SurveyWorld& m_level;
    /// The perches that have no node yet, and the berths likewise.
    std::vector<Vec3> m_missed;
    std::vector<Vec3> m_berths;
    std::vector<Lure> m_lures;
    int m_known = 0;
};

} // namespace brushwalk::surveying
