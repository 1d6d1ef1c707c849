#include "editor/survey/Explorer.h"

#include "editor/survey/Dives.h"
#include "editor/survey/ErrandPlanner.h"
#include "editor/survey/RouteSeeds.h"
#include "editor/survey/Scout.h"
#include "editor/survey/Spawning.h"
#include "editor/survey/TaskRunner.h"
#include "editor/survey/Variants.h"
#include "editor/survey/live/SurveyCache.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Start.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

/// The most nodes that are expanded in one parallel batch. It must not depend on the number of threads.
constexpr std::size_t largestWave = 256;

bool isSubmerged(const Graph& graph, const Node& node)
{
    return node.key.stance == Stance::Swimming && std::ranges::any_of(node.edges, [&](const Edge& edge) {
               const Node& next = graph[edge.to];
               return next.key.stance == Stance::Swimming &&
                      next.key.cell.y * (next.key.isWide ? 2 : 1) > node.key.cell.y * (node.key.isWide ? 2 : 1);
           });
}

/// Works in waves: the pool scouts from many nodes at once, and the results are entered in the order of the nodes.
class Explorer {
public:
    Explorer(SurveyCache& cache, bool keepsTasks, ThreadPool& pool, const std::function<bool(int)>& goesOn)
        : m_level(*cache.level), m_cache(cache), m_tasks(keepsTasks ? &cache.tasks : nullptr),
          m_runner(m_level, pool, m_tasks), m_goesOn(goesOn), m_isMeantToKill(m_level), m_errands(m_level),
          m_interactions(m_level), m_routes(m_level), m_result{.graph = Graph(cache.rules)},
          m_flow(m_result.graph.rules(), std::exchange(cache.sets, std::nullopt))
    {
    }

    Exploration run() &&
    {
        std::vector<const Entity*> spawns = m_level.map.spawns();
        std::ranges::stable_partition(spawns, [&](const Entity* spawn) { return spawn->id == m_level.start; });
        m_result.complete = true;
        for (const Entity* spawn : spawns) {
            m_spawn = spawn->id;
            m_placement = placementAt(*spawn);
            enterAt(*spawn);
            m_result.complete = m_result.complete && exhaust();
            m_result.hasStarted = m_result.hasStarted || (isAtStart() && graph().size() > 0);
        }
        noteGaps();
        m_result.complete = m_result.complete && m_result.gaps.empty();
        if (m_result.complete && m_result.hasStarted) {
            blameStrandedSpawns();
        }
        m_result.ticks = m_runner.ticks();
        if (!m_flow.isExhausted()) {
            m_result.sets.emplace(std::move(m_flow.sets()));
        }
        m_cache.rules = graph().rules();
        return std::move(m_result);
    }

private:
    Graph& graph() { return m_result.graph; }
    bool isAtStart() const { return m_spawn == m_level.start; }
    bool goesOn() { return graph().size() < mostNodes && m_goesOn(graph().size()); }
    Briefing briefing() { return {*m_cache.features, graph(), m_examples, m_isMeantToKill, m_hopeful}; }

    /// Explores until nothing is left. False when it was cut short.
    bool exhaust()
    {
        // The cheapest work that is left comes first, so that the way to a place has no jump that it can do without.
        while (goesOn()) {
            if (advance(m_walked, Task::Kind::Walk) || advance(m_leapt, Task::Kind::Leap) || takeUpDeferred()) {
                continue;
            }
            if (!m_flow.spread(graph().size(), [this] { return goesOn(); })) {
                return false;
            }
            if (!tryVariants() && !runErrands() && !shootFromAfar() && !dive() && !followRoutes() && !searchHard()) {
                return !m_flow.isExhausted();
            }
        }
        return false;
    }

    void noteGaps()
    {
        if (m_flow.isExhausted()) {
            m_result.gaps.emplace_back(
                "The level's switches and items can be combined in more ways than a survey keeps.");
        }
        if (!m_variants.cappedNodes().empty()) {
            m_result.gaps.push_back(
                "What happens near " + readable(glm::round(graph()[*m_variants.cappedNodes().begin()].position)) +
                " depends on too much: only " + std::to_string(Variants::most) + " of its cases were tried.");
        }
        if (const std::optional<Vec3>& place = m_errands.crowdedAt()) {
            m_result.gaps.push_back("Near " + readable(glm::round(*place)) + " more than " +
                                    std::to_string(ErrandPlanner::mostCauses) +
                                    " timed switches can be on at once, and what that opens was not tried.");
        }
        if (m_restlessAt) {
            m_result.gaps.push_back("After " + readable(glm::round(*m_restlessAt)) +
                                    " a ring of logic keeps firing, and only some of its moments were tried.");
        }
    }

    void enterAt(const Entity& spawn)
    {
        Spawning spawning = spawnAt(spawn, m_runner.bot(), graph(), m_examples);
        if (!spawning.fault.empty()) {
            blame(spawn, spawning.fault);
        }
        if (spawning.arrival) {
            addRoot(*spawning.arrival, spawning.touches);
        }
    }

    void blameStrandedSpawns()
    {
        const int start = m_result.roots.at(m_level.start).node;
        const std::vector<bool> leadsOn =
            graph().leadingTo([&](int node) { return node == start || graph()[node].touchesGoal; });
        for (const auto& [spawn, root] : m_result.roots) {
            if (!leadsOn[root.node]) {
                blame(*m_level.map.entity(spawn), "leads to neither the start nor a goal");
            }
        }
    }

    void blame(const Entity& spawn, const std::string& fault)
    {
        m_result.badSpawns.push_back({.kind = FindingKind::BadSpawn,
                                      .position = spawn.origin(),
                                      .message = m_level.nameOf(spawn.id) + " " + fault,
                                      .subject = spawn.id,
                                      .spawn = spawn.id});
    }

    void addRoot(Arrival& arrival, std::span<const Outcome::Touch> touches)
    {
        const Move first = arrival.edge.move;
        const int node = nodeOf(noNode, arrival);
        m_result.roots[m_spawn] = {node, arrival.after, {first}};
        m_flow.addRoot(node, *arrival.after);
        graph()[node].isSpawn = true;
        for (const Outcome::Touch& touch : touches) {
            graph()[node].touchesGoal = graph()[node].touchesGoal || m_level.landmarks[touch.landmark].isGoal;
            enter({.kind = Witness::Kind::Landmark,
                   .node = node,
                   .position = touch.position,
                   .subject = touch.landmark,
                   .situation = arrival.after});
        }
        m_errands.noteActivation(graph(), {node, arrival.after}, {}, arrival);
    }

    /// Adds the node if it is new.
    int nodeOf(int from, Arrival& arrival)
    {
        if (arrival.settled) {
            m_examples.remember(arrival.rule, *arrival.settled);
        }
        if (arrival.edge.to != noNode) {
            return arrival.edge.to;
        }
        arrival.key = arrival.cached != nullptr ? arrival.cached->key
                                                : graph().resolved(m_level, arrival.key, arrival.state->position);
        if (const int known = arrival.cached != nullptr ? arrival.cached->node : graph().find(arrival.key);
            known != noNode) {
            return known;
        }
        const Edge& edge = arrival.edge;
        Node made = nodeAfter(arrival, from, m_spawn);
        made.hasPlainPath =
            from == noNode || (graph()[from].hasPlainPath && !graph()[from].window &&
                               arrival.before == graph()[from].situation && edge.kind == Edge::Kind::Move &&
                               edge.errand.empty() && graph()[from].state->harm + graph()[from].state->slimeHarm == 0);
        made.isRaced = arrival.window && (edge.isRace || (from != noNode && graph()[from].isRaced));
        if (m_tasks != nullptr) {
            m_tasks->adopt(m_level, made, arrival.cached, from != noNode ? graph()[from].state->start : m_placement,
                           m_examples, graph().size());
        }
        const int node = graph().add(std::move(made));
        m_errands.noteNode(graph()[node]);
        (from != noNode && setsAny(graph().rules()[edge.rule]) ? m_deferred : m_queue).push_back(node);
        return node;
    }

    /// What lies beyond a key or a switch waits until all else is explored, so that jumps which get there without it
    /// are tried.
    bool takeUpDeferred()
    {
        m_queue.insert(m_queue.end(), m_deferred.begin(), m_deferred.end());
        return !std::exchange(m_deferred, {}).empty();
    }

    /// Scouts from the next wave of the nodes that have not had this pass.
    bool advance(std::size_t& next, Task::Kind pass)
    {
        const std::span<const int> rest = std::span(m_queue).subspan(next);
        const std::span<const int> wave = rest.first(std::min(rest.size(), largestWave));
        next += wave.size();
        return scout(wave, pass);
    }

    Departure departureFrom(int node) { return {node, graph()[node].situation}; }

    bool scout(std::span<const int> wave, Task::Kind pass)
    {
        std::vector<Task> tasks;
        tasks.reserve(wave.size());
        for (const int node : wave) {
            Task& task = tasks.emplace_back(Task{pass, departureFrom(node)});
            if (pass != Task::Kind::Walk) {
                task.interactions = m_interactions.takeFor(graph()[node], pass == Task::Kind::SearchHard);
            }
        }
        return scout(tasks);
    }

    bool shootFromAfar()
    {
        std::vector<Task> tasks;
        for (const auto& [node, shot] : m_interactions.takeLongShots(graph())) {
            tasks.push_back({Task::Kind::Interact, departureFrom(node), {shot}});
        }
        return scout(tasks);
    }

    bool dive()
    {
        const auto isMet = [&](Id entity) {
            const auto isIt = [&](const std::array<Id, 4>& touch) {
                return m_level.landmarks[touch[0]].entity == entity;
            };
            return m_errands.isApproached(entity) || std::ranges::any_of(m_touched, isIt);
        };
        std::vector<Task> tasks;
        for (const auto& [node, move] : m_dives.takeDue(graph(), isMet)) {
            tasks.push_back({.kind = Task::Kind::Repeat, .departure = departureFrom(node), .errand = {move}});
        }
        return scout(tasks);
    }

    bool scout(std::span<const Task> tasks)
    {
        for (const Task& task : tasks) {
            for (const Interaction& interaction : task.interactions) {
                if (interaction.kind == Interaction::Kind::SetOff) {
                    m_errands.noteVantage(graph(), task.departure.node, *interaction.part);
                }
            }
        }
        perform(tasks, [&](std::size_t index, Expansion& expansion) { enter(tasks[index].departure, expansion); });
        return !tasks.empty();
    }

    void perform(std::span<const Task> tasks, const TaskRunner::Taker& take)
    {
        m_runner.run(tasks, briefing(), graph(), isAtStart(), take);
    }

    /// `variant` is the index of the move that was made again, if one was.
    void enter(const Departure& departure, Expansion& expansion, std::optional<std::size_t> variant = std::nullopt)
    {
        Node& node = graph()[departure.node];
        node.edges.reserve(expansion.arrivals.size());
        node.blocked |= expansion.blocked;
        node.dropped |= expansion.dropped;
        node.touchesGoal = node.touchesGoal || expansion.touchesGoal;
        for (Arrival& arrival : expansion.arrivals) {
            const int to = enter(departure.node, arrival);
            if (variant || arrival.edge.rule != 0) {
                const std::size_t index =
                    variant ? *variant : m_variants.add({departure.node, {arrival.edge.move}, arrival.heading});
                m_variants.noteOutcome(index, arrival.edge.rule, to);
            }
        }
        if (variant && expansion.arrivals.empty()) {
            m_variants.noteOutcome(*variant, 0, noNode);
        }
        for (Witness& witness : expansion.witnesses) {
            witness.situation = departure.situation;
            enter(witness);
        }
    }

    /// Returns the node that it leads to, if to any.
    int enter(int from, Arrival& arrival)
    {
        Node& node = graph()[from];
        Edge& edge = arrival.edge;
        edge.rule = arrival.rule.empty() ? edge.rule : graph().rules().numberOf(arrival.rule);
        const bool sets = setsAny(graph().rules()[edge.rule]);
        edge.isFromStart = isAtStart();
        for (const auto& [all, more] : {std::pair(&node.worked, &arrival.worked),
                                        {&node.stoppedBy, &arrival.stoppedBy},
                                        {&node.stalled, &arrival.stalled}}) {
            for (const Id part : *more) {
                if (std::ranges::count(*all, part) == 0) {
                    all->push_back(part);
                }
            }
        }
        m_errands.noteScreens(arrival);
        if (!arrival.leadsSomewhere) {
            return noNode;
        }
        // Only the start's deaths lead anywhere, since dying does not lead back to the start from another spawn.
        if (edge.kind == Edge::Kind::Respawn && !isAtStart()) {
            edge.kind = Edge::Kind::Restart;
            edge.to = from;
        }
        const int known = graph().size();
        edge.to = nodeOf(from, arrival);
        graph()[edge.to].isRaced = graph()[edge.to].isRaced && (edge.isRace || node.isRaced);
        m_restlessAt = arrival.isRestless && !m_restlessAt ? node.position : m_restlessAt;
        std::ranges::for_each(arrival.worked, [&](Id part) { m_interactions.noteWorked(node, part); });
        if (edge.kind == Edge::Kind::Move && edge.errand.empty()) {
            m_errands.noteActivation(graph(), {from, arrival.before}, edge.move, arrival);
        } else if (edge.kind == Edge::Kind::Move && graph().size() > known) {
            m_errands.noteActivation(graph(), {edge.to, arrival.after}, {}, arrival);
        }
        const auto isAsGood = [&](const Edge& old) {
            return old.to == edge.to && old.kind == edge.kind && (old.rule == edge.rule || (old.rule == 0 && !sets)) &&
                   (!old.jumped || edge.jumped) && (!old.isRace || edge.isRace);
        };
        if ((edge.to != from || edge.dies() || sets) && std::ranges::none_of(node.edges, isAsGood)) {
            node.edges.push_back(edge);
            node.hasDeath = node.hasDeath || edge.dies();
            if (m_tasks != nullptr && !node.window && !graph()[edge.to].window) {
                m_tasks->noteEdge(from);
            }
            if (edge.kind != Edge::Kind::Restart) {
                m_flow.addArc(from, edge.to, edge.rule);
            }
        }
        return edge.to;
    }

    void enter(Witness witness)
    {
        if (witness.kind == Witness::Kind::Landmark) {
            const bool isGoal = m_level.landmarks[witness.subject].isGoal;
            const glm::ivec3 cell = isGoal ? glm::ivec3{0} : glm::ivec3(glm::floor(witness.position / m_level.cell));
            if (!m_touched.insert({witness.subject, cell.x, cell.y, cell.z}).second) {
                return;
            }
        }
        witness.spawn = m_spawn;
        m_result.witnesses.push_back(std::move(witness));
    }

    /// An errand's arrivals all hold only where each of them does.
    void enterErrand(int from, std::span<Arrival> arrivals, std::size_t variant)
    {
        std::map<int, Clause> needs;
        for (Arrival& arrival : arrivals) {
            enter(from, arrival);
            for (const Clause& clause : graph().rules()[arrival.edge.rule]) {
                Clause& need = needs.try_emplace(clause.latch, clause).first->second;
                const LatchValue most = std::min(need.before + need.leeway, clause.before + clause.leeway);
                need.after = need.before = std::max(need.before, clause.before);
                need.leeway = most - need.before;
            }
        }
        Rule rule;
        std::ranges::transform(needs, std::back_inserter(rule), [](const auto& entry) { return entry.second; });
        m_variants.noteOutcome(variant, graph().rules().numberOf(rule), noNode);
    }

    bool tryVariants()
    {
        const std::vector<Variants::Due> due = m_variants.takeDue(m_level, graph(), m_flow);
        for (std::size_t first = 0; first < due.size() && goesOn(); first += 4 * largestWave) {
            const std::span<const Variants::Due> wave =
                std::span(due).subspan(first, std::min(due.size() - first, 4 * largestWave));
            std::vector<Task> tasks;
            for (const auto& [variant, attempt, situation] : wave) {
                tasks.push_back({.kind = attempt.errand.target == noId ? Task::Kind::Repeat : Task::Kind::Errand,
                                 .departure = {attempt.node, situation},
                                 .errand = attempt.errand,
                                 .heading = attempt.heading});
            }
            perform(tasks, [&](std::size_t index, Expansion& expansion) {
                if (tasks[index].kind == Task::Kind::Repeat) {
                    enter(tasks[index].departure, expansion, wave[index].index);
                } else {
                    enterErrand(tasks[index].departure.node, expansion.arrivals, wave[index].index);
                }
            });
        }
        return !due.empty();
    }

    bool runErrands()
    {
        std::vector<Task> tasks;
        for (const auto& [departure, errand] : m_errands.takeDue(graph(), m_flow)) {
            tasks.push_back({.kind = Task::Kind::Errand, .departure = departure, .errand = errand});
        }
        perform(tasks, [&](std::size_t index, Expansion& expansion) {
            m_errands.noteResult(index, expansion.arrivals);
            Errand errand = tasks[index].errand;
            const Arrival* const beside = expansion.arrivals.empty() ? nullptr : &expansion.arrivals.front();
            // Coming too late for what lasts is no different from strolling there.
            if (beside == nullptr || (errand.lasts && !(beside->leadsSomewhere && beside->window))) {
                return;
            }
            errand.way = beside->leadsSomewhere ? beside->edge.errand : errand.way;
            errand.end = beside->edge.end;
            const int from = tasks[index].departure.node;
            enterErrand(from, expansion.arrivals, m_variants.add({from, errand}));
        });
        return !tasks.empty();
    }

    bool followRoutes()
    {
        std::optional<std::pair<int, Arrival>> seed =
            isAtStart() && graph().size() > 0 ? m_routes.next(graph(), m_flow, m_examples) : std::nullopt;
        if (seed) {
            auto& [from, arrival] = *seed;
            m_result.seeds.push_back({enter(from, arrival), arrival.after, {arrival.edge.move}});
            m_flow.addRoot(m_result.seeds.back().node, *arrival.after);
        }
        return seed.has_value();
    }

    bool searchHard()
    {
        const Prospects prospects(m_level, graph(), m_flow, isAtStart());
        m_hopeful.assign(graph().size(), false);
        m_result.safe.resize(graph().size());
        // One way out clears all that leads to it, and the newest nodes are the furthest in.
        std::vector<int> wave;
        for (int node = graph().size() - 1; node >= 0; --node) {
            Node& place = graph()[node];
            m_hopeful[node] = isAtStart() ? prospects.doomedAt(node) == SituationSets::none : prospects.hasWayOut(node);
            // A switch that only another spawn can get to is no way out for a player who began at the start.
            if (isAtStart() || place.spawn != m_level.start) {
                m_result.safe[node] = prospects.hasWayOut(node);
                if (!m_hopeful[node] && !place.searchedHard) {
                    wave.push_back(node);
                }
            }
        }
        // The way out of water is mostly at its surface.
        const auto deep =
            std::ranges::stable_partition(wave, [&](int node) { return !isSubmerged(graph(), graph()[node]); });
        wave.resize(std::min(deep.begin() == wave.begin() ? wave.size() : wave.size() - deep.size(), m_hardWave));
        std::ranges::for_each(wave, [&](int node) { graph()[node].searchedHard = true; });
        m_result.hasDoom = isAtStart() ? std::ranges::count(m_hopeful, false) > 0 : m_result.hasDoom;
        m_hardWave += wave.size() / 2;
        return scout(wave, Task::Kind::SearchHard);
    }

    const SurveyWorld& m_level;
    SurveyCache& m_cache;
    /// Null if no survey is to follow.
    TaskCache* m_tasks;
    TaskRunner m_runner;
    const std::function<bool(int)>& m_goesOn;
    const MeantToKill m_isMeantToKill;
    LatchExamples& m_examples = *m_cache.examples;
    ErrandPlanner m_errands;
    Interactions m_interactions;
    Dives m_dives{m_level, *m_cache.features};
    RouteSeeds m_routes;
    Variants m_variants;
    Exploration m_result;
    Flow m_flow;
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

} // namespace

Exploration explore(SurveyCache& cache, bool keepsTasks, ThreadPool& pool, const std::function<bool(int nodes)>& goesOn)
{
    return Explorer(cache, keepsTasks, pool, goesOn).run();
}

} // namespace brushwalk::surveying
