#pragma once

#include "editor/survey/Errand.h"
#include "editor/survey/Exploration.h"
#include "editor/survey/Flow.h"
#include "editor/survey/Prizes.h"

#include <set>

namespace brushwalk::surveying {

/// Exploring takes what is out of sight to be at rest, so it would miss a door that a far button opens for a moment.
/// This plans the errands that make up for that.
class ErrandPlanner {
public:
    struct Due {
        Departure departure;
        Errand errand;
    };

    /// The most switches that one run presses while their timers go.
    static constexpr std::size_t mostCauses = 4;

    explicit ErrandPlanner(const SurveyWorld& level) : m_level(level), m_prizes(level) {}

    void noteNode(const Graph& graph, int node);
    /// Whether a node is within a cell of the part.
    bool isApproached(Id part) const { return m_approached.contains(part); }
    /// The part is to be used from the node.
    void noteVantage(const Graph& graph, int node, const Part& part);
    /// For any arrival: a switch that it could not aim at is worth a try while what hid it stirs.
    void noteScreens(const Arrival& arrival);
    /// A flight from the node has come to where these parts may be.
    void noteLaunches(const Graph& graph, int node, std::span<const Id> parts);
    /// For any arrival. What it has set going is under way after this move from the departure.
    void noteActivation(const Graph& graph, const Departure& departure, const Move& move, const Arrival& arrival);
    /// Where more than `mostCauses` timers were set going.
    const std::optional<Vec3>& crowdedAt() const { return m_crowdedAt; }
    const Setbacks& setbacks() const { return m_setbacks; }
    /// The errands to run now. Call `noteResult` for each before asking again.
    std::vector<Due> takeDue(const Graph& graph, const Flow& flow);
    /// From now on errands fetch the `Prizes` of the graph. False if it has no new one.
    bool findPrizes(const Graph& graph) { return m_prizes.find(graph, m_approached); }
    /// From now on errands are run as fast as a skilled player could, and those that came too late are due again.
    /// False if no errand can gain by that.
    bool hasten();
    void noteResult(std::size_t index, const Errand& errand, std::span<const Arrival> arrivals);

private:
    struct Activation {
        Departure departure;
        Move move;
        Vec3 position{0};
        std::vector<Id> causes;
        std::vector<Stir> stirs;
        bool isFleeting = false;
    };
    struct Vantages {
        std::vector<Vec3> places;
        Bounds bounds = Bounds::none();
    };
    /// An activation's index, a target, and the index of one of the target's launches or `noLaunch`.
    using Run = std::tuple<std::size_t, Id, int>;
    static constexpr int noLaunch = -1;
    struct Record {
        int failures = 0;
        int nodesAtLastTry = 0;
        bool isDone = false;
        bool isTooLate = false;
        bool isWinding = false;
    };

    /// The parts that are worth running to while this one stirs.
    std::vector<const Part*> targetsFor(const Part& stirred) const;
    /// Of the prizes of a part that stirs. After the first, a run goes only to the nearest that is left.
    bool isNextPrize(const Activation& activation, Id stirred, const Part& prize) const;
    /// Around where it can be worked from; empty while no such place is known.
    std::optional<Bounds> placeOf(const Part& target) const;
    std::vector<Vec3> vantagesNear(Id target, const Vec3& position) const;
    void enlistHelp(const Activation& failed, Id target, Id blocker);

    const SurveyWorld& m_level;
    bool m_isHasty = false;
    std::optional<Vec3> m_crowdedAt;
    /// The first node within a cell of each.
    std::map<Id, int> m_approached;
    std::map<Id, Vantages> m_vantages;
    /// For a part: some places from which a flight gets to it. No way over the floor may.
    std::map<Id, std::vector<Vec3>> m_launches;
    std::vector<Activation> m_activations;
    /// For a part that stirs: the switches that are to be reached meanwhile, since it hides them or their errands need
    /// it.
    std::set<std::pair<Id, Id>> m_helpers;
    Prizes m_prizes;
    Setbacks m_setbacks;
    std::map<Run, Record> m_records;
    std::vector<Run> m_due;
};

} // namespace brushwalk::surveying
