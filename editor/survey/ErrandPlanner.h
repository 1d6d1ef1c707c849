#pragma once

#include "editor/survey/Errand.h"
#include "editor/survey/Exploration.h"
#include "editor/survey/Flow.h"
#include "editor/survey/Prizes.h"
#include "editor/survey/Wayfinding.h"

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
    bool findPrizes(const Graph& graph) { return replanIf(m_prizes.find(graph, m_approached)); }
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

    /// Where some activations in a row were made.
    struct Origin {
        int node = noNode;
        glm::ivec3 block{0};
        /// One who comes by a teleporter does not speak for those who are there already.
        bool isSent = false;
        bool isFleeting = false;

        bool operator==(const Origin&) const = default;
    };
    struct Target {
        const Part* part = nullptr;
        Bounds place;
        Beeline beeline;
        bool isPrize = false;
        int launch = noLaunch;
    };
    /// What runs have in common that can speak for each other.
    struct Purpose {
        std::vector<Id> causes;
        Id target = noId;
        bool shuts = false;
        /// Of the window that it begins in or, for a shot, the side that this comes from.
        LatchValue headway = 0;
        int launch = noLaunch;

        auto operator<=>(const Purpose&) const = default;
    };
    /// A run that has time enough to get to its target.
    struct Candidate {
        std::size_t activation = 0;
        /// `noNode` for a window.
        int from = noNode;
        /// From a window, less what could be run in the time.
        double distance = 0;
        int ticks = 0;
        bool lasts = false;
    };
    /// They hold until more is learnt about targets.
    struct Plans {
        /// By the part that stirs, whether it is late, and whether it switches.
        std::map<std::tuple<Id, bool, bool>, std::vector<Target>> targets;
        std::map<Purpose, std::vector<Candidate>> candidates;
        /// How many of them have been dealt with.
        std::size_t activations = 0;
    };
    struct Mission;

    /// Returns its argument.
    bool replanIf(bool hasLearnt);
    const std::vector<Target>& targetsOf(const Stir& stir);
    void addCandidates(const Graph& graph, std::size_t index, const Stir& stir);
    /// By region. Small regions that lie together, and are reached in the same situations, count as one quarter.
    std::unordered_map<int, int> quartersOf(const Flow& flow) const;
    void consider(const Purpose& purpose, const Candidate& candidate, int nodes, Mission& mission) const;
    Errand errandFor(const Purpose& purpose, const Candidate& candidate) const;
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
    /// For each of those: it may have a record.
    std::vector<bool> m_wasRun;
    std::vector<Origin> m_origins;
    Plans m_plans;
    /// For a part that stirs: the switches that are to be reached meanwhile, since it hides them or their errands need
    /// it.
    std::set<std::pair<Id, Id>> m_helpers;
    Prizes m_prizes;
    Setbacks m_setbacks;
    std::map<Run, Record> m_records;
    std::vector<Run> m_due;
};

} // namespace brushwalk::surveying
