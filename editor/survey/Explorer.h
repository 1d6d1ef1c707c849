#pragma once

#include "editor/survey/Airspace.h"
#include "editor/survey/Dives.h"
#include "editor/survey/ErrandPlanner.h"
#include "editor/survey/LongShots.h"
#include "editor/survey/ReachabilityGraph.h"
#include "editor/survey/RouteSeeds.h"
#include "editor/survey/Squeezes.h"
#include "editor/survey/TaskRunner.h"
#include "editor/survey/Tricks.h"
#include "editor/survey/Variants.h"

namespace brushwalk::surveying {

struct SurveyCache;

/// Works in waves: the pool scouts from many nodes at once, and the results are entered in the order of the nodes.
class Explorer {
public:
    /// The level is the cache's. Only with `keepsTasks` does that save any simulating, or a later survey. `goesOn` is
    /// told the number of nodes between waves of work, and may end it.
    Explorer(SurveyCache& cache, bool keepsTasks, ThreadPool& pool, std::function<bool(int nodes)> goesOn);

    /// Explores from the start until nothing new turns up, and only then from each other spawn, so that what the start
    /// leads to owes nothing to them.
    Exploration run();
    /// Goes on from the start with trick jumps too, in a copy of what `run` has found. The result has only the new
    /// witnesses. Empty if there is no trick to try.
    std::optional<Exploration> runWithTricks(const ReachabilityGraph& found);

private:
    /// The most nodes that are expanded in one parallel batch. It must not depend on the number of threads.
    static constexpr std::size_t largestWave = 256;

    // What is done next.
    Graph& graph() { return m_result.graph; }
    bool isAtStart() const { return m_spawn == m_level.start; }
    bool goesOn();
    Briefing briefing();
    /// Explores until nothing is left. False when it was cut short.
    bool exhaust();
    void noteGaps();
    void enterAt(const Entity& spawn);
    /// What lies beyond a key or a switch waits until all else is explored, so that jumps which get there without it
    /// are tried.
    bool takeUpDeferred();
    /// Enters the arrivals that an update has held back. False if that leaves nothing new to do.
    bool releaseEarly(bool givesUp);
    /// Scouts from the next wave of the nodes that have not had this pass.
    bool advance(std::size_t& next, Task::Kind pass);
    Departure departureFrom(int node) { return {node, graph()[node].situation}; }
    bool scout(std::span<const int> wave, Task::Kind pass);
    bool shootFromAfar();
    bool dive();
    bool squeeze();
    bool make(std::span<const std::pair<int, Move>> moves);
    bool scout(std::span<const Task> tasks);
    void perform(std::span<const Task> tasks, const TaskRunner::Taker& take);
    bool tryVariants();
    bool tryNextVariants();
    bool runErrands();
    bool followRoutes();
    bool searchHard();
    Exploration handOver();

    // What comes of it goes into the graph.
    void addRoot(Arrival& arrival, std::span<const Outcome::Touch> touches);
    int ruleOf(const Arrival& arrival);
    /// Adds the node if it is new.
    int nodeOf(int from, Arrival& arrival);
    /// `variant` is the index of the move that was made again, if one was.
    void enter(const Departure& departure, Expansion& expansion, std::optional<std::size_t> variant = std::nullopt);
    /// Returns the node that it leads to, if to any.
    int enter(int from, Arrival& arrival);
    void enter(Witness witness);
    /// An errand's arrivals all hold only where each of them does.
    void enterErrand(int from, std::span<Arrival> arrivals, std::size_t variant);

    const SurveyWorld& m_level;
    SurveyCache& m_cache;
    /// Null if no survey is to follow.
    TaskCache* m_tasks;
    TaskRunner m_runner;
    std::function<bool(int)> m_goesOn;
    const MeantToKill m_isMeantToKill;
    LatchExamples& m_examples;
    ErrandPlanner m_errands;
    Interactions m_interactions;
    LongShots m_longShots;
    Dives m_dives;
    Squeezes m_squeezes;
    /// These two are empty until the exploration without moves by hand is done.
    std::optional<Airspace> m_airspace;
    std::optional<TrickJumps> m_tricks;
    RouteSeeds m_routes;
    Variants m_variants;
    Exploration m_result;
    /// Over the graph of `m_result`.
    std::unique_ptr<Flow> m_flow;
    /// The spawn that is being explored from.
    Id m_spawn = noId;
    Placement m_placement;
    /// Each is a landmark's index and a cell.
    std::set<std::array<Id, 4>> m_touched;
    std::vector<bool> m_hopeful;
    std::optional<Vec3> m_restlessAt;
    /// The nodes, in the order in which they are scouted from. Each counter is the first that has not had that pass.
    std::vector<int> m_queue;
    std::size_t m_walked = 0;
    std::size_t m_leapt = 0;
    std::vector<int> m_deferred;
    std::size_t m_hardWave = largestWave;
};

} // namespace brushwalk::surveying
