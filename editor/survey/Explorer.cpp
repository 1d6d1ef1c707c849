#include "editor/survey/Explorer.h"

#include "editor/survey/Spawning.h"
#include "editor/survey/live/SurveyCache.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Start.h"

#include <ranges>
#include <utility>

namespace brushwalk::surveying {
namespace {

bool isSubmerged(const Graph& graph, const Node& node)
{
    return node.key.stance == Stance::Swimming && std::ranges::any_of(node.edges, [&](const Edge& edge) {
               const Node& next = graph[edge.to];
               return next.key.stance == Stance::Swimming &&
                      next.key.cell.y * (next.key.isWide ? 2 : 1) > node.key.cell.y * (node.key.isWide ? 2 : 1);
           });
}

Finding badSpawn(const SurveyWorld& level, const Entity& spawn, const std::string& fault)
{
    return {.kind = FindingKind::BadSpawn,
            .position = spawn.origin(),
            .message = level.nameOf(spawn.id) + " " + fault,
            .subject = spawn.id,
            .spawn = spawn.id};
}

void blameStrandedSpawns(const SurveyWorld& level, Exploration& explored)
{
    const int start = explored.roots.at(level.start).node;
    const std::vector<bool> leadsOn =
        explored.graph.leadingTo([&](int node) { return node == start || explored.graph[node].touchesGoal; });
    for (const auto& [spawn, root] : explored.roots) {
        if (!leadsOn[root.node]) {
            explored.badSpawns.push_back(
                badSpawn(level, *level.map.entity(spawn), "leads to neither the start nor a goal"));
        }
    }
}

} // namespace

Explorer::Explorer(SurveyCache& cache, bool keepsTasks, ThreadPool& pool, std::function<bool(int nodes)> goesOn)
    : m_level(*cache.level), m_cache(cache), m_tasks(keepsTasks ? &cache.tasks : nullptr),
      m_runner(m_level, pool, m_tasks), m_goesOn(std::move(goesOn)), m_isMeantToKill(m_level),
      m_examples(*cache.examples), m_errands(m_level), m_interactions(m_level), m_longShots(m_level),
      m_dives(m_level, *cache.features), m_squeezes(m_level, *cache.features), m_routes(m_level),
      m_result{.graph = Graph(cache.rules)},
      m_flow(std::make_unique<Flow>(m_result.graph.rules(), std::exchange(cache.sets, std::nullopt)))
{
}

Exploration Explorer::run()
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
    if (m_tasks != nullptr && m_result.complete) {
        m_tasks->noteEnd();
    }
    m_cache.rules = graph().rules();
    Exploration result = handOver();
    if (result.complete && result.hasStarted) {
        blameStrandedSpawns(m_level, result);
    }
    return result;
}

std::optional<Exploration> Explorer::runWithTricks(const ReachabilityGraph& found)
{
    if (!found.provable) {
        return std::nullopt;
    }
    std::vector<std::pair<int, Move>> first =
        m_airspace.emplace(m_level, *m_cache.features).takeDue(found.graph, *found.provable);
    std::ranges::move(m_squeezes.takePlacings(found.graph, *found.provable), std::back_inserter(first));
    if (trickGainOf(m_level) > 0) {
        std::ranges::move(m_tricks.emplace(m_level, *m_cache.features).takeDue(found.graph, *found.provable),
                          std::back_inserter(first));
    }
    if (!m_errands.hasten() && first.empty()) {
        return std::nullopt;
    }
    m_tasks = nullptr;
    m_runner.leaveCache();
    m_spawn = m_level.start;
    m_result = {.graph = found.graph.copy(), .roots = {{m_spawn, found.roots.at(m_spawn)}}, .seeds = found.seeds};
    // A trick may lead to where only another spawn did. A death from there was not followed, and so is no way out.
    for (int index = 0; index < graph().size(); ++index) {
        Node& node = graph()[index];
        node.isSpawn = node.isSpawn && node.spawn == m_spawn;
        node.spawn = m_spawn;
        for (Edge& edge : node.edges) {
            edge.isFromStart = edge.isFromStart || !edge.dies();
        }
    }
    m_flow = flowThrough(graph(), m_result.roots.at(m_spawn), m_result.seeds, found.provable->sets(),
                         [](const Edge& edge) { return edge.isOpenFrom(true) || edge.kind == Edge::Kind::Route; });
    make(first);
    m_result.complete = exhaust();
    return handOver();
}

Exploration Explorer::handOver()
{
    noteGaps();
    m_result.complete = m_result.complete && m_result.gaps.empty();
    m_result.ticks = m_runner.ticks();
    m_result.setbacks = m_errands.setbacks();
    if (!m_flow->isExhausted()) {
        m_result.sets.emplace(std::move(m_flow->sets()));
    }
    return std::move(m_result);
}

bool Explorer::goesOn()
{
    return graph().size() < mostNodes && m_goesOn(graph().size());
}

Briefing Explorer::briefing()
{
    return {*m_cache.features, graph(), m_examples, m_isMeantToKill, m_hopeful};
}

bool Explorer::exhaust()
{
    // The cheapest work that is left comes first, so that the way to a place has no jump that it can do without.
    while (goesOn()) {
        if (advance(m_walked, Task::Kind::Walk) || advance(m_leapt, Task::Kind::Leap) || releaseEarly(false) ||
            takeUpDeferred()) {
            continue;
        }
        if (!m_flow->spread(graph().size(), [this] { return goesOn(); })) {
            return false;
        }
        if (!tryVariants() && !runErrands() && !releaseEarly(true) && !shootFromAfar() && !dive() && !squeeze() &&
            !followRoutes() && !(isAtStart() && make(m_dives.takeShortcuts(graph(), *m_flow))) &&
            !(m_tricks && make(m_tricks->takeDue(graph(), *m_flow))) &&
            !(m_airspace &&
              (make(m_airspace->takeDue(graph(), *m_flow)) || make(m_squeezes.takePlacings(graph(), *m_flow)))) &&
            !searchHard() && !m_errands.findPrizes(graph())) {
            return !m_flow->isExhausted();
        }
    }
    return false;
}

void Explorer::noteGaps()
{
    if (m_flow->isExhausted()) {
        m_result.gaps.emplace_back("The level's switches and items can be combined in more ways than a survey keeps.");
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

void Explorer::enterAt(const Entity& spawn)
{
    Spawning spawning = spawnAt(spawn, m_runner.bot(), graph(), m_examples);
    if (!spawning.fault.empty()) {
        m_result.badSpawns.push_back(badSpawn(m_level, spawn, spawning.fault));
    }
    if (spawning.arrival) {
        addRoot(*spawning.arrival, spawning.touches);
    }
    for (Arrival& other : spawning.others) {
        const int node = nodeOf(noNode, other);
        m_result.seeds.push_back({node, other.after, {other.edge.move}});
        m_flow->addRoot(node, *other.after);
        m_errands.noteActivation(graph(), {node, other.after}, {}, other);
    }
}

bool Explorer::takeUpDeferred()
{
    m_queue.insert(m_queue.end(), m_deferred.begin(), m_deferred.end());
    return !std::exchange(m_deferred, {}).empty();
}

bool Explorer::releaseEarly(bool givesUp)
{
    const int known = graph().size();
    const bool wasAnyHeld = m_runner.holdsAny();
    scout(
        m_runner.release(givesUp, graph(), isAtStart(), [this](int from, Arrival& arrival) { enter(from, arrival); }));
    return givesUp ? wasAnyHeld : graph().size() > known;
}

bool Explorer::advance(std::size_t& next, Task::Kind pass)
{
    const std::span<const int> rest = std::span(m_queue).subspan(next);
    const std::span<const int> wave = rest.first(std::min(rest.size(), largestWave));
    next += wave.size();
    if (pass != Task::Kind::Walk) {
        return scout(wave, pass);
    }
    // Two nodes that lie aslant step into the same new cells. The one that goes second can link to them instead.
    std::vector<int> nodes(wave.begin(), wave.end());
    const auto odd = std::ranges::stable_partition(nodes, [&](int node) { return graph()[node].key.cell.x % 2 == 0; });
    scout({nodes.begin(), odd.begin()}, pass);
    scout(odd, pass);
    return !nodes.empty();
}

bool Explorer::scout(std::span<const int> wave, Task::Kind pass)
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

bool Explorer::shootFromAfar()
{
    return scout(m_longShots.takeDue(graph(), *m_flow));
}

bool Explorer::dive()
{
    const auto isMet = [&](Id entity) {
        const auto isIt = [&](const std::array<Id, 4>& touch) { return m_level.landmarks[touch[0]].entity == entity; };
        return m_errands.isApproached(entity) || std::ranges::any_of(m_touched, isIt);
    };
    return make(m_dives.takeDue(graph(), isMet));
}

bool Explorer::squeeze()
{
    std::vector<Task> tasks;
    for (const int node : m_squeezes.takeDue(graph(), *m_flow)) {
        tasks.push_back({Task::Kind::Squeeze, departureFrom(node)});
    }
    return scout(tasks);
}

bool Explorer::make(std::span<const std::pair<int, Move>> moves)
{
    std::vector<Task> tasks;
    for (const auto& [node, move] : moves) {
        tasks.push_back({.kind = Task::Kind::Repeat, .departure = departureFrom(node), .errand = {move}});
    }
    return scout(tasks);
}

bool Explorer::scout(std::span<const Task> tasks)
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

void Explorer::perform(std::span<const Task> tasks, const TaskRunner::Taker& take)
{
    m_runner.run(tasks, briefing(), graph(), isAtStart(), take);
}

bool Explorer::tryVariants()
{
    // Spreading the flow after each round would make many sets that the next one outdates. But errands should know the
    // ways on from each new node.
    const int known = graph().size();
    const bool wasAnyDue = tryNextVariants();
    for (bool goesRound = wasAnyDue; goesRound && graph().size() == known && goesOn();) {
        goesRound = tryNextVariants();
    }
    return wasAnyDue;
}

bool Explorer::tryNextVariants()
{
    const std::vector<Variants::Due> due = m_variants.takeDue(m_level, graph(), *m_flow);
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

bool Explorer::runErrands()
{
    std::vector<Task> tasks;
    for (const auto& [departure, errand] : m_errands.takeDue(graph(), *m_flow)) {
        tasks.push_back({.kind = Task::Kind::Errand, .departure = departure, .errand = errand});
    }
    perform(tasks, [&](std::size_t index, Expansion& expansion) {
        m_errands.noteResult(index, tasks[index].errand, expansion.arrivals);
        Errand errand = tasks[index].errand;
        const Arrival* const beside = expansion.arrivals.empty() ? nullptr : &expansion.arrivals.front();
        // Coming too late for what lasts is no different from strolling there.
        if (beside == nullptr || (errand.lasts && !wasInTime(errand, expansion.arrivals))) {
            return;
        }
        if (beside->leadsSomewhere) {
            errand.move = beside->edge.move;
            errand.way = beside->edge.errand;
        }
        errand.end = beside->edge.end;
        const int from = tasks[index].departure.node;
        enterErrand(from, expansion.arrivals, m_variants.add({from, errand}));
    });
    return !tasks.empty();
}

bool Explorer::followRoutes()
{
    std::optional<std::pair<int, Arrival>> seed =
        isAtStart() && graph().size() > 0 ? m_routes.next(graph(), *m_flow, m_examples) : std::nullopt;
    if (seed) {
        auto& [from, arrival] = *seed;
        m_result.seeds.push_back({enter(from, arrival), arrival.after, {arrival.edge.move}});
        m_flow->addRoot(m_result.seeds.back().node, *arrival.after);
    }
    return seed.has_value();
}

bool Explorer::searchHard()
{
    // Another spawn mostly leads to nothing new.
    const auto isInDoubt = [&](int node) { return !m_result.safe[node] && graph()[node].spawn != m_level.start; };
    if (!isAtStart() && std::ssize(m_result.safe) == graph().size() &&
        std::ranges::none_of(std::views::iota(0, graph().size()), isInDoubt)) {
        return false;
    }
    const Prospects prospects(m_level, graph(), *m_flow, isAtStart());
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

} // namespace brushwalk::surveying
