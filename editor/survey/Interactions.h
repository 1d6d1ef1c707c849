#pragma once

#include "editor/survey/Graph.h"

#include <set>

namespace brushwalk::surveying {

/// Something to do with a part from a node.
struct Interaction {
    enum class Kind : std::uint8_t {
        StepAboard,
        JumpAboard,
        /// Run through where it goes.
        Cross,
        /// Over stepping stones.
        Traverse,
        /// Stand in its way for a round.
        Obstruct,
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

/// A part, the context, and a block of cells.
using Site = std::array<Id, 5>;

Site siteOf(const SurveyWorld& level, const Node& node, Id part);

/// Hands out the interactions. Waiting for a part takes hundreds of ticks, so of nodes that lie close together only the
/// first gets to do it.
class Interactions {
public:
    explicit Interactions(const SurveyWorld& level) : m_level(level) {}

    /// With `again`, doors of any shape are activated from beside them.
    std::vector<Interaction> takeFor(const Node& node, bool again);
    /// A part is used from every node that sees it, until that has worked on the same side of any wall.
    void noteWorked(const Node& node, Id part) { m_worked[siteOf(m_level, node, part)].push_back(node.position); }

private:
    bool isWorkedBeside(const Site& site, const Vec3& position) const;
    std::vector<Interaction::Kind> kindsFor(const Node& node, const Part& part, bool again);
    bool beginsChain(const Part& part);

    const SurveyWorld& m_level;
    /// From how far the bot tries to get onto a mover.
    double m_furthestJump = std::max(4 * m_level.cell, m_level.jumpRange(0));
    /// Kept only for its memory.
    std::unordered_map<Id, bool> m_beginsChain;
    std::vector<const Part*> m_near;
    std::set<std::tuple<Site, Interaction::Kind, bool, bool>> m_taken;
    /// The positions from which.
    std::map<Site, std::vector<Vec3>> m_worked;
};

} // namespace brushwalk::surveying
