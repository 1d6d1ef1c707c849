#include "editor/survey/Itinerary.h"

#include <queue>

namespace brushwalk::surveying {
namespace {

constexpr int unvisited = std::numeric_limits<int>::max();

/// Where timing matters, an edge is surest if it is the one that made the state at its end.
int costOf(const Graph& graph, int from, const Edge& edge)
{
    const Node& end = graph[edge.to];
    const bool isTimed = end.window || end.key.ground != noId || end.key.stance == Stance::Wedged;
    const bool isHurt = end.state->harm + end.state->slimeHarm > 0;
    const bool isOriginal = end.parent == from && end.via.kind == edge.move.kind && end.via.target == edge.move.target;
    // Two runners may take many rounds to meet like that again.
    const Id left = graph[from].key.ground;
    const bool changesRunners =
        graph[from].key.isWide && end.key.isWide && left != noId && end.key.ground != noId && left != end.key.ground;
    return (changesRunners ? 300 : 0) + (edge.move.isPlain() ? 2 : 8) + edge.move.delay / 20 +
           static_cast<int>(4 * edge.errand.size()) + (isTimed && !isOriginal ? 30 : 0) + (edge.dies() ? 200 : 0) +
           (edge.isLate ? 300 : 0) + (isHurt ? 40 : 0);
}

} // namespace

/// Dijkstra's method, one situation after another.
class Itineraries::Search {
public:
    Search(const Itineraries& owner, const std::set<const Edge*>& banned, Itinerary itinerary)
        : m_owner(owner), m_graph(owner.m_reachability.graph), m_banned(banned), m_itinerary(std::move(itinerary))
    {
    }

    /// A stage ends `patience` after its first way into the next; that is quicker, and may miss the only one that leads
    /// on.
    std::optional<Itinerary> run(const Destination& destination, int patience)
    {
        m_visits.assign(m_itinerary.situations.size(), {});
        m_visits.front().resize(m_graph.size());
        m_visits.front()[m_itinerary.root->node].cost = 0;
        std::optional<int> end;
        for (std::size_t stage = 0; stage < m_visits.size(); ++stage) {
            end = search(stage, destination, patience);
        }
        if (!end) {
            return std::nullopt;
        }
        Itinerary found = m_itinerary;
        std::size_t stage = m_visits.size() - 1;
        for (int node = *end; m_visits[stage].at(node).edge != nullptr;) {
            const Visit& visit = m_visits[stage].at(node);
            found.steps.push_back({visit.from, visit.edge, stage});
            stage -= setsAny(m_graph.rules()[visit.edge->rule]) ? 1 : 0;
            node = visit.from;
        }
        std::ranges::reverse(found.steps);
        return found;
    }

private:
    enum class Passage : std::uint8_t { Shut, Open, ToNextStage };
    struct Visit {
        int cost = unvisited;
        int from = noNode;
        const Edge* edge = nullptr;
    };

    /// In the last stage, returns the destination's node.
    std::optional<int> search(std::size_t stage, const Destination& destination, int patience)
    {
        const Situation& now = m_itinerary.situations[stage];
        const bool isLast = stage + 1 == m_visits.size();
        std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;
        for (int node = 0; node < m_graph.size(); ++node) {
            if (m_visits[stage][node].cost != unvisited) {
                open.emplace(m_visits[stage][node].cost, node);
            }
        }
        if (!isLast) {
            m_visits[stage + 1].resize(m_graph.size());
        }
        std::vector<Passage> passages;
        for (int number = 0; number < m_graph.rules().size(); ++number) {
            const Rule& rule = m_graph.rules()[number];
            const bool holds = holdsIn(rule, now);
            const bool leadsOn =
                holds && setsAny(rule) && !isLast && situationAfter(rule, now) == m_itinerary.situations[stage + 1];
            passages.push_back(leadsOn ? Passage::ToNextStage
                                       : (holds && !setsAny(rule) ? Passage::Open : Passage::Shut));
        }
        for (int firstWayOn = unvisited; !open.empty() && open.top().first - patience <= firstWayOn;) {
            const auto [cost, node] = open.top();
            open.pop();
            if (cost > m_visits[stage].at(node).cost) {
                continue;
            }
            if (isLast && (destination.isAnywhere || node == destination.node)) {
                return node;
            }
            for (std::ptrdiff_t index = m_owner.m_first[node]; index < m_owner.m_first[node + 1]; ++index) {
                const Link& link = m_owner.m_links[index];
                if (passages[link.rule] == Passage::Shut) {
                    continue;
                }
                const bool sets = passages[link.rule] == Passage::ToNextStage;
                const int total = cost + link.cost;
                if (Visit& visit = m_visits[stage + (sets ? 1 : 0)][link.to];
                    total < visit.cost && !m_banned.contains(link.edge)) {
                    visit = {total, node, link.edge};
                    if (sets) {
                        firstWayOn = std::min(firstWayOn, total);
                    } else {
                        open.emplace(total, link.to);
                    }
                }
            }
        }
        return std::nullopt;
    }

    const Itineraries& m_owner;
    const Graph& m_graph;
    const std::set<const Edge*>& m_banned;
    Itinerary m_itinerary;
    /// For each stage, one for each node.
    std::vector<std::vector<Visit>> m_visits;
};

Itineraries::Itineraries(const ReachabilityGraph& reachability, Id spawn) : m_reachability(reachability), m_spawn(spawn)
{
    const Graph& graph = reachability.graph;
    for (int node = 0; node < graph.size(); ++node) {
        m_first.push_back(std::ssize(m_links));
        for (const Edge& edge : graph[node].edges) {
            if (edge.isOpenFrom(spawn == reachability.level->start)) {
                m_links.push_back({&edge, edge.to, edge.rule, costOf(graph, node, edge)});
            }
        }
    }
    m_first.push_back(std::ssize(m_links));
}

std::optional<Itinerary> Itineraries::to(const Destination& destination, const Flow& flow,
                                         const std::set<const Edge*>& banned) const
{
    auto history = flow.historyOf(destination.node, destination.situation);
    if (!history) {
        return std::nullopt;
    }
    const Root* root = &m_reachability.roots.at(m_spawn);
    for (const Root& seed : m_reachability.seeds) {
        const auto isIt = [&](const Root& each) {
            return each.node == history->first && *each.situation == history->second.front();
        };
        root = !isIt(*root) && isIt(seed) ? &seed : root;
    }
    Search search(*this, banned, {root, std::move(history->second)});
    constexpr int shortPatience = 40;
    std::optional<Itinerary> way = search.run(destination, shortPatience);
    return way ? way : search.run(destination, unvisited);
}

} // namespace brushwalk::surveying
