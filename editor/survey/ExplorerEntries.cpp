#include "editor/survey/Explorer.h"

// How the Explorer enters what its tasks found into the graph.
namespace brushwalk::surveying {

void Explorer::addRoot(Arrival& arrival, std::span<const Outcome::Touch> touches)
{
    const Move first = arrival.edge.move;
    const int node = nodeOf(noNode, arrival);
    m_result.roots[m_spawn] = {node, arrival.after, {first}};
    m_flow->addRoot(node, *arrival.after);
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

int Explorer::ruleOf(const Arrival& arrival)
{
    return arrival.edge.rule != 0 || arrival.rule.empty() ? arrival.edge.rule : graph().rules().numberOf(arrival.rule);
}

int Explorer::nodeOf(int from, Arrival& arrival)
{
    if (arrival.settled) {
        m_examples.remember(arrival.rule, *arrival.settled);
    }
    if (arrival.edge.to != noNode) {
        return arrival.edge.to;
    }
    arrival.key = arrival.cached != nullptr ? arrival.cached->key
                                            : graph().resolved(m_level, arrival.key, arrival.state->position,
                                                               arrival.state->activity, arrival.window.get());
    if (const int known = arrival.cached != nullptr ? arrival.cached->node : graph().find(arrival.key);
        known != noNode) {
        return known;
    }
    const Edge& edge = arrival.edge;
    Node made = nodeAfter(graph(), arrival, from, m_spawn);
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
    m_errands.noteNode(graph(), node);
    (from != noNode && setsAny(graph().rules()[edge.rule]) ? m_deferred : m_queue).push_back(node);
    return node;
}

void Explorer::enter(const Departure& departure, Expansion& expansion, std::optional<std::size_t> variant)
{
    Node& node = graph()[departure.node];
    node.edges.reserve(expansion.arrivals.size());
    node.blocked |= expansion.blocked;
    node.dropped |= expansion.dropped;
    node.touchesGoal = node.touchesGoal || expansion.touchesGoal;
    for (Arrival& arrival : expansion.arrivals) {
        arrival.edge.rule = ruleOf(arrival);
        const int to = arrival.isEarly ? noNode : enter(departure.node, arrival);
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

int Explorer::enter(int from, Arrival& arrival)
{
    Node& node = graph()[from];
    Edge& edge = arrival.edge;
    edge.rule = ruleOf(arrival);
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
    m_errands.noteLaunches(graph(), from, arrival.overflown);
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
    if (const Window* const end = graph()[edge.to].window.get();
        end != nullptr && arrival.window && arrival.cached == nullptr) {
        edge.isLate = arrival.window->isLaterThan(*end);
    }
    graph()[edge.to].isRaced = graph()[edge.to].isRaced && (edge.isRace || node.isRaced);
    m_restlessAt = arrival.isRestless && !m_restlessAt ? node.position : m_restlessAt;
    for (const Id part : arrival.worked) {
        m_interactions.noteWorked(node, part);
        m_longShots.noteWorked(part, edge.rule, arrival.stirs);
    }
    if (edge.kind == Edge::Kind::Move && edge.errand.empty()) {
        m_errands.noteActivation(graph(), {from, arrival.before}, edge.move, arrival);
    } else if (edge.kind == Edge::Kind::Move && graph().size() > known) {
        m_errands.noteActivation(graph(), {edge.to, arrival.after}, {}, arrival);
    }
    const auto isAsGood = [&](const Edge& old) {
        return old.to == edge.to && old.kind == edge.kind && (old.rule == edge.rule || (old.rule == 0 && !sets)) &&
               (!old.jumped || edge.jumped) && (!old.isRace || edge.isRace) && (!old.isLate || edge.isLate);
    };
    if ((edge.to != from || edge.dies() || sets) && std::ranges::none_of(node.edges, isAsGood)) {
        graph().addEdge(m_level, from, edge);
        node.hasDeath = node.hasDeath || edge.dies();
        if (m_tasks != nullptr && !node.window && !graph()[edge.to].window) {
            m_tasks->noteEdge(from);
        }
        if (edge.kind != Edge::Kind::Restart) {
            m_flow->addArc(from, edge.to, edge.rule);
        }
    }
    return edge.to;
}

void Explorer::enter(Witness witness)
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

void Explorer::enterErrand(int from, std::span<Arrival> arrivals, std::size_t variant)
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

} // namespace brushwalk::surveying
