#pragma once

#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// A spot that is worth getting to.
struct Aim {
    Vec3 spot{0};
    /// From which nodes; empty for all.
    std::function<bool(int node)> isWanted;
    /// It is one of `Features::chutes`.
    bool isChute = false;

    bool wants(int node) const { return !isWanted || isWanted(node); }
};

/// Empty for a spot that is not worth it.
using AimAt = std::function<std::optional<Aim>(const Vec3& spot)>;

/// Finds the edges of floors from which a jump may get somewhere.
class TakeOffs {
public:
    struct Jump {
        int from = noNode;
        /// The position to aim for.
        Vec3 target{0};
    };

    /// Of the nodes from `first` on, those that stand at a drop and are wanted.
    TakeOffs(const SurveyWorld& level, const Graph& graph, int first, const std::function<bool(int node)>& isWanted);

    bool empty() const { return m_nodes.empty(); }
    /// Their nodes, in rising order.
    std::vector<int> within(const Bounds& region) const;
    /// The easiest few to any of these positions, at `gain` times the running speed, with nothing in the way.
    /// `hasRoom` tells that for another way than a jump's arc.
    std::vector<Jump> towards(const Bounds& positions, double gain, const std::function<bool(int node)>& isWanted = {},
                              const std::function<bool(const Vec3& from, const Vec3& to)>& hasRoom = {}) const;

private:
    const SurveyWorld& m_level;
    const Graph& m_graph;
    std::vector<int> m_nodes;
    Bounds m_bounds = Bounds::none();
    BoxIndex m_index;
};

/// A goal, a forbidden volume, or a part with a say that acts on a touch.
struct Lure {
    Id entity = noId;
    /// Those of a body that is well inside its box.
    Bounds positions;
};

std::vector<Lure> luresOf(const SurveyWorld& level);

} // namespace brushwalk::surveying
