#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/Flow.h"
#include "editor/survey/TakeOffs.h"

namespace brushwalk::surveying {

/// A step off an edge falls close by and a jump flies far, so both miss what lies between on a long way down. This aims
/// at what has been missed.
class Dives {
public:
    using Due = std::vector<std::pair<int, Move>>;

    Dives(const SurveyWorld& level, const Features& features);

    /// From the nodes that are new since the last time, each with its move. `isMet` tells the lures that need none.
    Due takeDue(const Graph& graph, const std::function<bool(Id)>& isMet);
    /// Likewise at what has been reached, but not in all the situations of such a node: past a gate, or without a key.
    Due takeShortcuts(const Graph& graph, Flow& flow);

private:
    struct Aims {
        std::vector<Aim> perches;
        std::vector<Aim> berths;
        std::vector<std::pair<Bounds, std::function<bool(int node)>>> lures;
        AimAt at;
    };

    /// The first node there; `noNode` for none.
    int placeAt(const Graph& graph, const Vec3& spot, bool mayFloat) const;
    Due movesTo(const Graph& graph, int first, Aims aims) const;

    const SurveyWorld& m_level;
    const Features& m_features;
    /// The perches that have no node yet, and the berths likewise.
    std::vector<Vec3> m_missed;
    std::vector<Vec3> m_berths;
    std::vector<Lure> m_lures;
    BoxIndex m_lureIndex;
    std::vector<std::vector<int>> m_nodesAtLures;
    /// How many nodes each of the two has dealt with.
    int m_known = 0;
    int m_knownForShortcuts = 0;
};

} // namespace brushwalk::surveying
