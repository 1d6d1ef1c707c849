#include "editor/survey/TriggerPlanner.h"

#include "editor/survey/Follow.h"
#include "editor/survey/Scout.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr int mostTries = 3;

/// The bodies that the part moves or removes, through any relays.
std::set<Id> bodiesFiredBy(const EntityGraph& entityGraph, const Part& source)
{
    std::set<Id> bodies;
    std::vector<const Part*> fired{&source};
    for (std::size_t next = 0; next < fired.size(); ++next) {
        const Part& part = *fired[next];
        for (const Output& output : part.outputs) {
            for (const auto& [action, index] : output.effects) {
                const Part& target = entityGraph.parts()[index];
                if ((action == Action::Remove ? target.hasBody() : target.isMover()) && !target.firesWhenOpen) {
                    bodies.insert(target.id);
                }
                if (action != Action::Remove && std::ranges::count(fired, &target) == 0) {
                    fired.push_back(&target);
                }
            }
        }
        for (const EntityGraph::Link& link : entityGraph.links()) {
            if (const Part* locked = link.from == part.id && !link.connection ? entityGraph.partOf(link.to) : nullptr;
                locked != nullptr && std::ranges::count(fired, locked) == 0) {
                fired.push_back(locked);
                bodies.insert(locked->id);
            }
        }
    }
    return bodies;
}

} // namespace

void TriggerPlanner::noteWorked(Id part, int node, const Edge& edge, const State& after)
{
    const Part& source = *m_level.entityGraph().partOf(part);
    const bool isRelay = !source.hasBody() && source.volume.empty() && source.use == Part::Use::Never;
    if (!m_worked.insert(part).second || isRelay) {
        return;
    }
    std::set<Id> bodies = bodiesFiredBy(m_level.entityGraph(), source);
    if (edge.move.kind == Move::Kind::Use && edge.move.part == part && edge.move.until == Move::Until::Nothing &&
        source.hasBody() && !source.firesWhenOpen) {
        bodies.insert(part);
    }
    // Exploring around a vast part again is costly, and is skipped if the part can be activated from beside it.
    std::erase_if(bodies, [&](Id body) {
        const Part& target = *m_level.entityGraph().partOf(body);
        const Vec3 cells = errandZone(m_level, target).size() / m_level.cell;
        return target.use != Part::Use::Never && cells.x * cells.z > 200 && source.removes.empty();
    });
    for (const Id body : bodies) {
        m_errands.push_back({static_cast<int>(m_switches.size()), body});
    }
    if (!bodies.empty()) {
        m_switches.push_back({part, node, edge, after});
    }
}

void TriggerPlanner::noteNode(const Node& node)
{
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(m_level.player().box().moved(node.position).grown(m_level.cell), parts);
    for (const Part* part : parts) {
        m_approached.insert(part->id);
    }
}

std::vector<int> TriggerPlanner::takeDue(const Graph& graph)
{
    std::vector<int> due;
    for (Errand& errand : m_errands) {
        if (!errand.isDelivered && errand.tries < mostTries && errand.nodesAtLastTry < graph.size() &&
            m_approached.contains(errand.part)) {
            ++errand.tries;
            errand.nodesAtLastTry = graph.size();
            due.push_back(static_cast<int>(&errand - m_errands.data()));
        }
    }
    return due;
}

std::optional<TriggerPlanner::Delivery> TriggerPlanner::run(Bot& bot, const Graph& graph, int errand) const
{
    const Switch& source = m_switches[m_errands[errand].source];
    bot.restore(source.after);
    return deliver(bot, graph, {m_errands[errand].part, source.node, {source.edge.move}, source.edge.to});
}

std::optional<TriggerPlanner::Delivery> TriggerPlanner::deliver(Bot& bot, const Graph& graph, Delivery underway) const
{
    const Part& part = *m_level.entityGraph().partOf(underway.part);
    const Bounds zone = errandZone(m_level, part);
    const Bounds range = part.track.rangeOf(part.drawn).grown(m_level.cell);
    const auto isThere = [&](int node) {
        return zone.contains(graph[node].position) && range.meets(m_level.player().box().moved(graph[node].position));
    };
    if (!navigate(bot, graph, underway.beside, isThere, underway.moves)) {
        return std::nullopt;
    }
    // The bot waits only until a door starts to move: it may be a lift, or shut again soon.
    const auto isSetOff = [&] { return bot.state().activity.stateOf(part) != PartState::atStart(part); };
    if (part.needs.empty() && (!isSetOff() || part.wait == endless)) {
        underway.moves.push_back({.until = Move::Until::Opened, .part = part.id});
        if (!bot.perform(underway.moves.back()).survives() || !isSetOff()) {
            return std::nullopt;
        }
    }
    underway.key = Key::of(bot);
    underway.key.errand = part.id;
    underway.state = bot.state();
    return underway;
}

std::vector<TriggerPlanner::Delivery> TriggerPlanner::tour(Bot& bot, const Graph& graph)
{
    std::set<Id> waiting = undelivered();
    std::vector<Delivery> deliveries;
    if (waiting.empty() || std::exchange(m_switchesToured, m_switches.size()) == m_switches.size()) {
        return deliveries;
    }
    std::set<int> stops;
    for (const Errand& errand : m_errands) {
        if (waiting.contains(errand.part) || m_level.entityGraph().partOf(errand.part)->use == Part::Use::Never) {
            stops.insert(errand.source);
        }
    }
    std::optional<Delivery> tourist;
    for (const int stop : stops) {
        const Switch& source = m_switches[stop];
        const auto isSwitch = [&](int node) { return node == source.node; };
        Delivery next = tourist.value_or(Delivery{.parent = source.node, .beside = source.node});
        bot.restore(tourist ? tourist->state : *graph[source.node].state);
        if (!navigate(bot, graph, next.beside, isSwitch, next.moves)) {
            continue;
        }
        const std::array moves{Move{Move::Kind::Go, graph[source.node].position}, source.edge.move};
        if (!std::ranges::all_of(moves, [&](const Move& move) { return bot.perform(move).survives(); })) {
            continue;
        }
        next.moves.insert(next.moves.end(), moves.begin(), moves.end());
        next.beside = source.edge.to;
        next.state = bot.state();
        tourist = next;
        for (Errand& errand : m_errands) {
            if (errand.source != stop || !waiting.contains(errand.part)) {
                continue;
            }
            bot.restore(next.state);
            next.part = errand.part;
            if (std::optional<Delivery> delivery = deliver(bot, graph, next)) {
                errand.isDelivered = true;
                waiting.erase(errand.part);
                deliveries.push_back(std::move(*delivery));
            }
        }
    }
    return deliveries;
}

std::set<Id> TriggerPlanner::undelivered() const
{
    std::set<Id> parts;
    for (const Errand& errand : m_errands) {
        if (m_approached.contains(errand.part) && m_level.entityGraph().partOf(errand.part)->use == Part::Use::Never) {
            parts.insert(errand.part);
        }
    }
    for (const Errand& errand : m_errands) {
        if (errand.isDelivered) {
            parts.erase(errand.part);
        }
    }
    return parts;
}

} // namespace brushwalk::surveying
