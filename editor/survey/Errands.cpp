#include "editor/survey/Errands.h"

#include "editor/survey/Follow.h"
#include "editor/survey/Scout.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr int mostTries = 3;

/// The bodies that the part moves or removes, through any relays.
std::set<Id> bodiesFiredBy(const Machinery& machinery, const Part& source)
{
    std::set<Id> bodies;
    std::vector<const Part*> fired{&source};
    for (std::size_t next = 0; next < fired.size(); ++next) {
        const Part& part = *fired[next];
        for (const std::vector<int>* list : {&part.targets, &part.removed}) {
            for (const int index : *list) {
                const Part& target = machinery.parts()[index];
                if ((list == &part.removed ? target.hasBody() : target.isMover()) && !target.firesWhenOpen) {
                    bodies.insert(target.id);
                }
                if (list == &part.targets && std::ranges::count(fired, &target) == 0) {
                    fired.push_back(&target);
                }
            }
        }
    }
    return bodies;
}

} // namespace

void Errands::noteWorked(Id part, int node, const Edge& edge, const State& after)
{
    const Part& source = *m_site.machinery().partOf(part);
    const bool isRelay = !source.hasBody() && source.volume.empty() && source.use == Part::Use::Never;
    if (!m_worked.insert(part).second || isRelay) {
        return;
    }
    std::set<Id> bodies = bodiesFiredBy(m_site.machinery(), source);
    if (edge.move.kind == Move::Kind::Use && edge.move.part == part && edge.move.until == Move::Until::Nothing &&
        source.hasBody() && !source.firesWhenOpen) {
        bodies.insert(part);
    }
    // Exploring around a vast part again is dear, and is left out if the part can be worked from beside it.
    std::erase_if(bodies, [&](Id body) {
        const Part& target = *m_site.machinery().partOf(body);
        const Vec3 cells = errandZone(m_site, target).size() / m_site.cell;
        return target.use != Part::Use::Never && cells.x * cells.z > 200 && source.removed.empty();
    });
    for (const Id body : bodies) {
        m_errands.push_back({static_cast<int>(m_switches.size()), body});
    }
    if (!bodies.empty()) {
        m_switches.push_back({part, node, edge, after});
    }
}

void Errands::noteNode(const Node& node)
{
    std::vector<const Part*> parts;
    m_site.machinery().findNear(m_site.player().box().moved(node.position).grown(m_site.cell), parts);
    for (const Part* part : parts) {
        m_approached.insert(part->id);
    }
}

std::vector<int> Errands::takeDue(const Graph& graph)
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

std::optional<Errands::Delivery> Errands::run(Pilot& pilot, const Graph& graph, int errand) const
{
    const Switch& source = m_switches[m_errands[errand].source];
    pilot.restore(source.after);
    return deliver(pilot, graph, {m_errands[errand].part, source.node, {source.edge.move}, source.edge.to});
}

std::optional<Errands::Delivery> Errands::deliver(Pilot& pilot, const Graph& graph, Delivery underway) const
{
    const Part& part = *m_site.machinery().partOf(underway.part);
    const Bounds zone = errandZone(m_site, part);
    const Bounds range = part.track.rangeOf(part.drawn).grown(m_site.cell);
    const auto isThere = [&](int node) {
        return zone.contains(graph[node].position) && range.meets(m_site.player().box().moved(graph[node].position));
    };
    if (!navigate(pilot, graph, underway.beside, isThere, underway.moves)) {
        return std::nullopt;
    }
    // A door is waited for only until it stirs: it may be a lift, or shut again soon.
    const auto isSetOff = [&] { return pilot.state().activity.stateOf(part) != PartState::atStart(part); };
    if (!isSetOff() || part.wait == endless) {
        underway.moves.push_back({.until = Move::Until::Opened, .part = part.id});
        if (!pilot.perform(underway.moves.back()).survives() || !isSetOff()) {
            return std::nullopt;
        }
    }
    underway.key = Key::of(pilot);
    underway.key.errand = part.id;
    underway.state = pilot.state();
    return underway;
}

std::vector<Errands::Delivery> Errands::tour(Pilot& pilot, const Graph& graph)
{
    std::set<Id> waiting = undelivered();
    std::vector<Delivery> deliveries;
    if (waiting.empty() || std::exchange(m_switchesToured, m_switches.size()) == m_switches.size()) {
        return deliveries;
    }
    std::set<int> stops;
    for (const Errand& errand : m_errands) {
        if (waiting.contains(errand.part) || m_site.machinery().partOf(errand.part)->use == Part::Use::Never) {
            stops.insert(errand.source);
        }
    }
    std::optional<Delivery> tourist;
    for (const int stop : stops) {
        const Switch& source = m_switches[stop];
        const auto isSwitch = [&](int node) { return node == source.node; };
        Delivery next = tourist.value_or(Delivery{.parent = source.node, .beside = source.node});
        pilot.restore(tourist ? tourist->state : *graph[source.node].state);
        if (!navigate(pilot, graph, next.beside, isSwitch, next.moves)) {
            continue;
        }
        const std::array moves{Move{Move::Kind::Go, graph[source.node].position}, source.edge.move};
        if (!std::ranges::all_of(moves, [&](const Move& move) { return pilot.perform(move).survives(); })) {
            continue;
        }
        next.moves.insert(next.moves.end(), moves.begin(), moves.end());
        next.beside = source.edge.to;
        next.state = pilot.state();
        tourist = next;
        for (Errand& errand : m_errands) {
            if (errand.source != stop || !waiting.contains(errand.part)) {
                continue;
            }
            pilot.restore(next.state);
            next.part = errand.part;
            if (std::optional<Delivery> delivery = deliver(pilot, graph, next)) {
                errand.isDelivered = true;
                waiting.erase(errand.part);
                deliveries.push_back(std::move(*delivery));
            }
        }
    }
    return deliveries;
}

std::set<Id> Errands::undelivered() const
{
    std::set<Id> parts;
    for (const Errand& errand : m_errands) {
        if (m_approached.contains(errand.part) && m_site.machinery().partOf(errand.part)->use == Part::Use::Never) {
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
