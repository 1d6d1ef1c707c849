#pragma once

#include "editor/survey/Flow.h"

namespace brushwalk::surveying {

/// What can still come of each reached state of a flow.
class Prospects {
public:
    /// With `ofStart`, only what was found from the start counts. `isBarred` tells the deaths that do not.
    Prospects(const SurveyWorld& level, const Graph& graph, Flow& flow, bool ofStart,
              const std::function<bool(const Edge&)>& isBarred = {});

    /// Some reached state has finished the level.
    bool isFinishable() const { return m_isFinishable; }
    /// Whether, in some situation, a way leads from the node's place to a spawn, to the finish or to death. In a level
    /// that cannot be finished, a way to any goal will do.
    bool hasWayOut(int node) const { return m_hasWayOut[node]; }
    /// The situations in which the node is reached and the level can no longer be finished; in a level that cannot be
    /// finished at all, those without a way out.
    Flow::Set doomedAt(int node) const { return m_doomed[m_flow.regionOf(node)]; }

private:
    const Flow& m_flow;
    bool m_isFinishable = false;
    std::vector<bool> m_hasWayOut;
    Flow::Sets m_doomed;
};

/// The goals that finish the level: any one of its exits or, without exits, all of its goals.
struct Finish {
    explicit Finish(const SurveyWorld& level);

    /// Those of the situations in which the level is finished.
    Flow::Set within(SituationSets& sets, Flow::Set set) const;

    /// Those in which it is finished, and none of the items has been taken.
    Flow::Set without(SituationSets& sets, Flow::Set set, const Latches& all, std::span<const Part* const> items) const;

    std::vector<const Part*> goals;
    std::vector<int> latches;
    bool needsAll = true;
};

/// Whether it is an item that the player must not be able to skip.
bool isRequiredItem(const SurveyWorld& level, const Part& part);

/// Quake's slime and weak hurt volumes do not kill here, but a pit of them was made to.
class MeantToKill {
public:
    explicit MeantToKill(const SurveyWorld& level);
    bool operator()(const Vec3& position) const;

private:
    const SurveyWorld& m_level;
    std::vector<Bounds> m_hurts;
};

} // namespace brushwalk::surveying
