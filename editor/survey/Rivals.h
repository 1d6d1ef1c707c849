#pragma once

#include "editor/survey/Latches.h"

namespace brushwalk::surveying {

/// Whether it does more to the target than open or count, so that its order among other firings matters.
bool isSwitching(Action action, const Part& target);
/// Whether it fires something once it has opened or closed.
bool tellsOfArriving(const EntityGraph& entityGraph, const Part& mover);

/// For a firing that is on its way to a part: the things that the player can work first, and so change what comes of
/// the one or of the other.
class Rivals {
public:
    Rivals(const EntityGraph& entityGraph, const Latches& latches);

    /// `switches` is whether the firing `isSwitching`.
    const std::vector<const Part*>& of(const Part& target, bool switches) const
    {
        return (switches ? m_ofSwitching : m_ofPlain)[m_graph.indexOf(target)];
    }

private:
    const EntityGraph& m_graph;
    std::vector<std::vector<const Part*>> m_ofPlain;
    std::vector<std::vector<const Part*>> m_ofSwitching;
};

} // namespace brushwalk::surveying
