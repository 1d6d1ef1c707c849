#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/Flow.h"

#include <set>

namespace brushwalk::surveying {

/// Chooses where to try the openings that are left to be tried on demand: wherever the way through would be new, or be
/// reached in a new situation.
class Squeezes {
public:
    Squeezes(const SurveyWorld& level, const Features& features);

    /// The nodes to squeeze from. The flow must have been spread.
    std::vector<int> takeDue(const Graph& graph, Flow& flow);

    /// A swimmer holds its line too poorly for the tightest of them. These moves put it past those by hand, wherever
    /// that would be new.
    std::vector<std::pair<int, Move>> takePlacings(const Graph& graph, Flow& flow);

private:
    struct Candidate {
        int node = noNode;
        /// To the mouth.
        double distance = 0;
        /// Empty in a race to a switch, which makes a context for each order of the switches before.
        std::optional<std::uint64_t> context;
    };
    struct Passage {
        /// The nodes that have yet to try it.
        std::vector<Candidate> before;
        /// The nodes that swim before it, and have not been put past it.
        std::vector<int> swimmers;
        /// Indices of `m_stretches`. The last of them is just beyond it.
        std::vector<int> stretches;
        /// How often it has been tried in each context.
        std::map<std::optional<std::uint64_t>, int> tries;
    };

    void noteNodes(const Graph& graph);
    void noteNode(const Graph& graph, int index);
    Flow::Set situationsIn(int stretch, Flow& flow) const;

    const SurveyWorld& m_level;
    const Features& m_features;
    /// By the index of the opening.
    std::map<int, Passage> m_passages;
    /// The nodes in each piece of each passage.
    std::vector<std::vector<int>> m_stretches;
    BoxIndex m_stretchIndex;
    int m_known = 0;
};

} // namespace brushwalk::surveying
