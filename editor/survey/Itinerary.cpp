#include "editor/survey/Itinerary.h"

#include <queue>

namespace brushwalk::surveying {
namespace {

constexpr int unvisited = std::numeric_limits<int>::max();

/// Where timing matters, an edge is surest if it is the one that made the state at its end.
int costOf(const Graph& graph, int from, const Edge& edge, int caution)
{
    const Node& end = graph[edge.to];
    const bool isTimed = end.window || end.key.ground != noId || end.key.stance == Stance::Wedged;
    const bool isHurt = end.state->harm + end.state->slimeHarm > 0;
    const bool isOriginal = end.parent == from && end.via.kind == edge.move.kind && end.via.target == edge.move.target;
    return (edge.move.isPlain() ? 2 : 8) + edge.move.delay / 20 + static_cast<int>(4 * edge.errand.size()) +
           (isTimed && !isOriginal ? 30 : 0) + (end.window ? 20 * caution : 0) + (edge.dies() ? 200 : 0) +
           (isHurt ? 40 : 0);
}

/// Dijkstra's method, one situation after another.
class StagedSearch {
public:
    StagedSearch(const Graph& graph, bool fromStart, const std::set<const Edge*>& banned, int caution,
                 Itinerary itinerary)
        : m_graph(graph), m_fromStart(fromStart), m_banned(banned), m_caution(caution),
          m_itinerary(std::move(itinerary))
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
        // Whether each rule that has come up leads anywhere in this stage.
        std::unordered_map<int, bool> isOpen;
        for (int firstWayOn = unvisited; !open.empty() && open.top().first - patience <= firstWayOn;) {
            const auto [cost, node] = open.top();
            open.pop();
            if (cost > m_visits[stage].at(node).cost) {
                continue;
            }
            if (isLast && (destination.isAnywhere || node == destination.node)) {
                return node;
            }
            for (const Edge& edge : m_graph[node].edges) {
                const Rule& rule = m_graph.rules()[edge.rule];
                const bool sets = setsAny(rule);
                const auto leadsOn = [&] {
                    const auto [known, isNew] = isOpen.try_emplace(edge.rule);
                    return known->second = !isNew ? known->second
                                                  : holdsIn(rule, now) &&
                                                        (!sets || (!isLast && situationAfter(rule, now) ==
                                                                                  m_itinerary.situations[stage + 1]));
                };
                if (!edge.isOpenFrom(m_fromStart) || (edge.rule != 0 && !leadsOn()) ||
                    (!sets && m_visits[stage][edge.to].cost <= cost) || m_banned.contains(&edge)) {
                    continue;
                }
                const int total = cost + costOf(m_graph, node, edge, m_caution);
                if (Visit& visit = m_visits[stage + (sets ? 1 : 0)][edge.to]; total < visit.cost) {
                    visit = {total, node, &edge};
                    if (sets) {
                        firstWayOn = std::min(firstWayOn, total);
                    } else {
                        open.emplace(total, edge.to);
                    }
                }
            }
        }
        return std::nullopt;
    }

    const Graph& m_graph;
    bool m_fromStart;
    const std::set<const Edge*>& m_banned;
    int m_caution;
    Itinerary m_itinerary;
    /// For each stage, one for each node.
    std::vector<std::vector<Visit>> m_visits;
};

} // namespace

std::optional<Itinerary> itineraryTo(const ReachabilityGraph& reachability, const Flow& flow, Id spawn,
                                     const Destination& destination, const std::set<const Edge*>& banned, int caution)
{
    auto history = flow.historyOf(destination.node, destination.situation);
    if (!history) {
        return std::nullopt;
    }
    const Root* root = &reachability.roots.at(spawn);
    for (const Root& seed : reachability.seeds) {
        const auto isIt = [&](const Root& each) {
            return each.node == history->first && *each.situation == history->second.front();
        };
        root = !isIt(*root) && isIt(seed) ? &seed : root;
    }
    StagedSearch search(reachability.graph, spawn == reachability.level->start, banned, caution,
                        {root, std::move(history->second)});
    constexpr int shortPatience = 40;
    std::optional<Itinerary> way = search.run(destination, shortPatience * (1 + caution));
    return way ? way : search.run(destination, unvisited);
}

} // namespace brushwalk::surveying
