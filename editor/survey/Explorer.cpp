#include "editor/survey/Explorer.h"

#include "editor/analysis/Checks.h"
#include "editor/survey/Scout.h"
#include "editor/survey/TriggerPlanner.h"
#include "runtime/sim/Start.h"

#include <numeric>
#include <utility>

namespace brushwalk::surveying {
namespace {

/// The most nodes that are expanded in one parallel batch. It must not depend on the number of threads.
constexpr std::size_t largestWave = 256;

/// Works in waves: the pool scouts from many nodes at once, and the results are entered in the order of the nodes.
class Explorer {
public:
    Explorer(const SurveyWorld& level, ThreadPool& pool, const std::function<bool(int)>& goesOn)
        : m_level(level), m_pool(pool), m_goesOn(goesOn), m_features(level, pool), m_planner(level),
          m_interactions(level)
    {
        for (int worker = 0; worker < pool.size(); ++worker) {
            m_bots.push_back(std::make_unique<Bot>(level));
        }
    }

    Exploration run() &&
    {
        std::vector<const Entity*> spawns = m_level.map.spawns();
        std::ranges::stable_partition(spawns, [&](const Entity* spawn) { return spawn->id == m_level.start; });
        m_result.complete = true;
        std::vector<bool> safeFromStart;
        for (const Entity* spawn : spawns) {
            m_spawn = spawn->id;
            enterAt(*spawn);
            m_result.complete = m_result.complete && exhaust();
            if (spawn->id == m_level.start) {
                m_result.hasStarted = graph().size() > 0;
                safeFromStart = leadingOut();
            }
        }
        if (m_result.complete) {
            // A switch that only another spawn can get to is no way out for a player who began at the start.
            m_result.safe = leadingOut();
            std::copy(safeFromStart.begin(), safeFromStart.end(), m_result.safe.begin());
            if (m_result.hasStarted) {
                blameStrandedSpawns();
            }
        }
        m_result.missedParts = m_planner.undelivered();
        m_result.workedParts = m_planner.worked();
        for (const std::unique_ptr<Bot>& bot : m_bots) {
            m_result.ticks += bot->ticks();
        }
        for (int node = 0; node < graph().size(); ++node) {
            graph()[node].state.reset();
        }
        return std::move(m_result);
    }

private:
    using Pass = Expansion (Scout::*)() &&;

    Graph& graph() { return m_result.graph; }

    /// Explores until nothing is left. False when it was cut short.
    bool exhaust()
    {
        // The cheapest work that is left comes first, so that the way to a place has no jump that it can do without.
        while (graph().size() < mostNodes && m_goesOn(graph().size())) {
            if (!advance(m_walked, &Scout::walk) && !advance(m_leapt, &Scout::leap) && !runErrands() && !searchHard()) {
                return true;
            }
        }
        return false;
    }

    void enterAt(const Entity& spawn)
    {
        m_bots.front()->restart(placementAt(spawn));
        const std::vector<PosedEntity> poses = m_bots.front()->simulation().poses();
        if (isInSolid(spawn, Body(m_level.world, m_level.player(), &poses))) {
            blame(spawn, "is inside a solid");
            // Play may free such a player on the wrong side of a wall, so only the start is followed there.
            if (spawn.id == m_level.start) {
                startAt(spawn);
            }
        } else if (const std::optional<std::string> fault = startAt(spawn)) {
            blame(spawn, *fault);
        }
    }

    std::vector<bool> leadingOut()
    {
        return graph().leadingTo(
            [&](int node) { return graph()[node].isSpawn || graph()[node].hasExit || graph()[node].touchesGoal; });
    }

    void blameStrandedSpawns()
    {
        const int start = m_spawnNodes.at(m_level.start);
        const std::vector<bool> leadsOn =
            graph().leadingTo([&](int node) { return node == start || graph()[node].touchesGoal; });
        for (const auto& [spawn, node] : m_spawnNodes) {
            if (!leadsOn[node]) {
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

    /// Returns why play cannot start there, if it cannot.
    std::optional<std::string> startAt(const Entity& spawn)
    {
        Bot& bot = *m_bots.front();
        bot.restart(placementAt(spawn));
        const Move settle{.delay = 1};
        const Outcome& outcome = bot.perform(settle);
        if (outcome.end == Outcome::End::LeftWorld) {
            return "has nothing under it: the player falls out of the world";
        }
        if (outcome.end == Outcome::End::Died) {
            return "kills a player who stands still";
        }
        if (bot.state().trapped || (outcome.survives() && Key::of(bot).stance == Stance::Wedged)) {
            return "leaves the player stuck";
        }
        if (outcome.end == Outcome::End::Lost) {
            // The body is kept in the air, as by a push, so the first moves have to be made from there.
            bot.restart(placementAt(spawn));
        }
        const Key key = Key::of(bot);
        if (graph().find(key) == noNode) {
            add({.key = key,
                 .state = std::make_unique<const State>(bot.state()),
                 .via = outcome.survives() ? std::vector{settle} : std::vector<Move>{},
                 .spawn = spawn.id});
        }
        const int node = m_spawnNodes[spawn.id] = graph().find(key);
        graph()[node].isSpawn = true;
        for (const Outcome::Touch& touch : outcome.touches) {
            graph()[node].touchesGoal = graph()[node].touchesGoal || m_level.landmarks[touch.landmark].isGoal;
            enter({Witness::Kind::Landmark, node, {}, touch.position, touch.landmark});
        }
        return std::nullopt;
    }

    int add(Node node)
    {
        node.position = node.state->position;
        node.spawn = node.parent == noNode ? node.spawn : graph()[node.parent].spawn;
        m_planner.noteNode(node);
        return graph().add(std::move(node));
    }

    /// Scouts from the next wave of the nodes that have not had this pass.
    bool advance(int& next, Pass pass)
    {
        std::vector<int> wave(std::min<std::size_t>(graph().size() - next, largestWave));
        std::iota(wave.begin(), wave.end(), next);
        next += static_cast<int>(wave.size());
        return scout(wave, pass);
    }

    bool scout(std::span<const int> wave, Pass pass)
    {
        if (wave.empty()) {
            return false;
        }
        const Briefing briefing{m_features, graph(), m_planner.worked(), m_safe};
        std::vector<std::vector<Interaction>> interactions(wave.size());
        for (std::size_t index = 0; index < wave.size() && pass != &Scout::walk; ++index) {
            interactions[index] =
                m_interactions.takeFor(graph()[wave[index]], m_planner.worked(), pass == &Scout::searchHard);
        }
        std::vector<Expansion> expansions(wave.size());
        m_pool.run(wave.size(), [&](std::size_t index, int worker) {
            expansions[index] = (Scout(*m_bots[worker], briefing, wave[index], interactions[index]).*pass)();
        });
        for (std::size_t index = 0; index < wave.size(); ++index) {
            enter(wave[index], std::move(expansions[index]));
        }
        return true;
    }

    void enter(int from, Expansion expansion)
    {
        Node& node = graph()[from];
        node.blocked |= expansion.blocked;
        node.dropped |= expansion.dropped;
        node.hasExit = node.hasExit || expansion.hasExit;
        node.touchesGoal = node.touchesGoal || expansion.touchesGoal;
        for (Expansion::Link& link : expansion.links) {
            const State* const state = link.state.get();
            Edge& edge = link.edge;
            if (edge.to == noNode) {
                link.key = graph().resolved(m_level, link.key, state->position);
                edge.to = graph().find(link.key);
            }
            if (edge.to == noNode) {
                edge.to = add({.key = link.key,
                               .state = std::move(link.state),
                               .parent = from,
                               .via = {edge.move},
                               .heading = link.heading});
            }
            for (const Id part : link.worked) {
                m_planner.noteWorked(part, from, edge, *state);
            }
            const auto isAsGood = [&](const Edge& old) { return old.to == edge.to && (!old.jumped || edge.jumped); };
            if (edge.to != from && std::ranges::none_of(node.edges, isAsGood)) {
                node.edges.push_back(edge);
            }
        }
        for (Witness& witness : expansion.witnesses) {
            enter(std::move(witness));
        }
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

    bool runErrands()
    {
        const std::vector<int> due = m_planner.takeDue(graph());
        std::vector<std::optional<TriggerPlanner::Delivery>> results(due.size());
        m_pool.run(due.size(), [&](std::size_t index, int worker) {
            results[index] = m_planner.run(*m_bots[worker], graph(), due[index]);
        });
        std::vector<TriggerPlanner::Delivery> deliveries =
            due.empty() ? m_planner.tour(*m_bots.front(), graph()) : std::vector<TriggerPlanner::Delivery>{};
        for (std::size_t index = 0; index < due.size(); ++index) {
            if (results[index]) {
                m_planner.noteDelivered(due[index]);
                deliveries.push_back(std::move(*results[index]));
            }
        }
        for (TriggerPlanner::Delivery& delivery : deliveries) {
            int node = graph().find(delivery.key);
            if (node == noNode) {
                node = add({.key = delivery.key,
                            .state = std::make_unique<const State>(std::move(delivery.state)),
                            .parent = delivery.parent,
                            .via = std::move(delivery.moves)});
            }
            graph()[delivery.beside].edges.push_back(
                {node, false, {.until = Move::Until::Opened, .part = delivery.part}});
        }
        return !due.empty() || !deliveries.empty();
    }

    bool searchHard()
    {
        m_safe = leadingOut();
        // One way out clears all that leads to it, and the newest nodes are the furthest in.
        std::vector<int> wave;
        for (int node = graph().size() - 1; node >= 0 && wave.size() < largestWave; --node) {
            if (!m_safe[node] && !std::exchange(graph()[node].searchedHard, true)) {
                wave.push_back(node);
            }
        }
        return scout(wave, &Scout::searchHard);
    }

    const SurveyWorld& m_level;
    ThreadPool& m_pool;
    const std::function<bool(int)>& m_goesOn;
    const Features m_features;
    TriggerPlanner m_planner;
    Interactions m_interactions;
    std::vector<std::unique_ptr<Bot>> m_bots;
    Exploration m_result;
    /// The spawn that is being explored from.
    Id m_spawn = noId;
    std::map<Id, int> m_spawnNodes;
    /// Each is a landmark's index and a cell.
    std::set<std::array<Id, 4>> m_touched;
    std::vector<bool> m_safe;
    /// Each counter is the first node that has not had that pass.
    int m_walked = 0;
    int m_leapt = 0;
};

} // namespace

Exploration explore(const SurveyWorld& level, ThreadPool& pool, const std::function<bool(int nodes)>& goesOn)
{
    return Explorer(level, pool, goesOn).run();
}

} // namespace brushwalk::surveying
