#pragma once

#include "editor/survey/Graph.h"
#include "editor/survey/SituationSets.h"

#include <optional>

namespace brushwalk::surveying {

/// The situations in which each node is reached. Nodes that lead to each other whatever the situation are one region,
/// so open floor costs nothing here.
class Flow {
public:
    using Set = SituationSets::Set;
    /// A set for each node that stands for a region: see `regionOf`.
    using Sets = std::vector<Set>;
    struct Arc {
        int from = noNode;
        int to = noNode;
        int rule = 0;
        /// The rule's clauses. Narrow rules go first, since one that ties two latches together makes a set large until
        /// each has also been set alone.
        int breadth = 0;
        /// The rule sets something.
        bool sets = false;
        /// What `from` held when the arc was last followed.
        Set followed = SituationSets::none;
    };

    /// Bounds the memory of the sets that one flow makes, at about 50 bytes a vertex.
    static constexpr std::size_t mostVertices = 8'000'000;

    /// The graph's rules must outlive it. `known` are the sets of an earlier flow over them, which saves making those
    /// again.
    explicit Flow(const RuleTable& rules, std::optional<SituationSets> known = std::nullopt)
        : m_rules(rules), m_sets(known ? std::move(*known) : SituationSets(rules)), m_inherited(m_sets.vertexCount())
    {
        m_sets.rebind(rules);
    }

    SituationSets& sets() { return m_sets; }
    const SituationSets& sets() const { return m_sets; }
    bool isExhausted() const { return m_sets.vertexCount() - m_inherited > mostVertices; }

    void addArc(int from, int to, int rule);
    void addRoot(int node, const Situation& situation);
    /// Follows the arcs until nothing more is reached. `goesOn` may cut that short, which returns false.
    bool spread(int nodeCount, const std::function<bool()>& goesOn = {});

    /// In the place of roots and a `spread`: all is reached that is in the other, whose sets this one began with.
    void reachAs(const Flow& other);

    // As of the latest `spread`.
    int regionOf(int node) const { return m_regions[node]; }
    const std::vector<Arc>& arcs() const { return m_arcs; }
    const Sets& reached() const { return m_reached; }
    Set at(int node) const { return m_reached[regionOf(node)]; }
    /// The situations that are reached at any node.
    Set everywhere();
    /// The reached states from which one of the wanted ones can be reached, and those themselves.
    Sets leadingTo(Sets wanted);
    /// All that can be reached from one state.
    Sets reachedFrom(int node, const Situation& situation);

    // For a flow that has been spread only once.

    /// The root from which the state is reached, and the situations on the way, from the root's to this one. Empty if
    /// it is not reached. Threads may share it.
    std::optional<std::pair<int, std::vector<Situation>>> historyOf(int node, Situation situation) const;
    /// The state that was reached first of those that `filter` leaves of a set.
    std::optional<std::pair<int, Situation>> firstWhere(const std::function<Set(Set)>& filter);

private:
    /// A region has gained situations.
    struct Gain {
        int region = noNode;
        /// All that it held afterwards.
        Set set = SituationSets::none;
        /// By this arc or, without one, as this root.
        int arc = -1;
        int root = noNode;
    };

    enum class Purpose : std::uint8_t {
        Forwards,
        /// As `Forwards`, and the gains are kept.
        History,
        /// Along arcs that have been turned round, and within what is reached.
        Backwards,
    };

    void mergeRegions(int nodeCount);
    void sortArcs();
    /// An arc that sets something, with a free way back, is also a loop of its region: a step into a trigger and out.
    void addLoops();
    bool follow(std::vector<Arc>& arcs, Sets& reached, Purpose purpose, const std::function<bool()>& goesOn);

    const RuleTable& m_rules;
    SituationSets m_sets;
    std::size_t m_inherited;
    std::vector<int> m_regions;
    /// Sorted by their first region, after a `spread`.
    std::vector<Arc> m_arcs;
    std::vector<std::pair<int, Situation>> m_newRoots;
    Sets m_reached;
    /// No arc has been added since they were all followed to the end.
    bool m_isSpread = false;
    std::vector<Gain> m_gains;
    /// Indices of `m_gains`.
    std::unordered_map<int, std::vector<int>> m_gainsByRegion;
};

} // namespace brushwalk::surveying
