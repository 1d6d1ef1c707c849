#pragma once

#include "editor/survey/Graph.h"

#include <map>
#include <set>

namespace brushwalk::surveying {

/// Something to do with a part from a node.
struct Interaction {
    enum class Kind : std::uint8_t {
        StepAboard,
        JumpAboard,
        /// Run through where it goes.
        Cross,
        /// Jump onto it where it stands.
        Climb,
        /// Use it, and wait until it has opened.
        Open,
        /// Wait until it has opened.
        Wait,
        /// Activate it from as far away as possible, and leave what follows to the errands.
        SetOff,
    };

    Kind kind = Kind::SetOff;
    const Part* part = nullptr;
    /// For `Open` and `SetOff`.
    Move use;
};

/// Hands out the interactions. Waiting for a part takes hundreds of ticks, so of nodes that lie close together only the
/// first gets to do it.
class Interactions {
public:
    explicit Interactions(const SurveyWorld& level) : m_level(level) {}

    /// With `again`, doors of any shape are activated from beside them.
    std::vector<Interaction> takeFor(const Node& node, bool again);
    /// A part is used from every node that sees it, until that has worked.
    void noteWorked(const Node& node, Id part)
    {
        m_worked.insert(siteOf(node, part));
        m_everWorked.insert(part);
    }
    /// For each thing to shoot that no node has shot: a try from the next node that sees it, at any range and in any
    /// stance.
    std::vector<std::pair<int, Interaction>> takeLongShots(const Graph& graph);

private:
    /// A part, the context, and a block of cells.
    using Site = std::array<Id, 5>;

    Site siteOf(const Node& node, Id part) const;
    std::vector<Interaction::Kind> kindsFor(const Node& node, const Part& part, bool again) const;

    const SurveyWorld& m_level;
    std::set<std::tuple<Site, Interaction::Kind, bool>> m_taken;
    std::set<Site> m_worked;
    std::set<Id> m_everWorked;
    /// For each node that has been looked at: it is the first of its block of cells.
    std::vector<bool> m_isLookout;
    std::set<Site> m_blocks;
    /// For a part: how many of the nodes it has been looked for from.
    std::map<Id, int> m_sought;
};

} // namespace brushwalk::surveying
