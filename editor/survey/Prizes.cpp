#include "editor/survey/Prizes.h"

#include "editor/analysis/Digraph.h"

namespace brushwalk::surveying {
namespace {

/// For each link, whether it sets a timer going, and some move makes a situation in which it cannot be taken.
std::vector<bool> spoilableLinks(const Graph& graph)
{
    const RuleTable& rules = graph.rules();
    std::vector<bool> isUsed(rules.size());
    std::ranges::for_each(graph.links(), [&](const Link& link) { isUsed[link.rule] = true; });
    std::map<int, std::set<LatchValue>> written;
    for (int rule = 0; rule < rules.size(); ++rule) {
        for (const Clause& clause : rules[rule]) {
            if (isUsed[rule] && clause.sets()) {
                written[clause.latch].insert(clause.after);
            }
        }
    }
    const auto canFail = [&](const Clause& clause) {
        return !std::ranges::all_of(written[clause.latch], [&](LatchValue value) { return clause.takes(value); });
    };
    std::vector<bool> isSpoilable;
    for (const auto& [from, to, rule, dies] : graph.links()) {
        // A rule leaves out what the node's context implies.
        const auto canChange = [&, &node = graph[from]](int latch) {
            return canFail({latch, (*node.situation)[latch], (*node.situation)[latch]});
        };
        isSpoilable.push_back(
            !graph.hasWindow(from) && graph.hasWindow(to) &&
            (std::ranges::any_of(rules[rule], canFail) || std::ranges::any_of(graph[from].context, canChange)));
    }
    return isSpoilable;
}

/// The sets of places that lead to each other in some situation.
class Pockets {
public:
    /// The links that are spoilt do not count.
    Pockets(const SurveyWorld& level, const Graph& graph, const std::vector<bool>& isSpoilt)
    {
        // A death leads back only until a checkpoint has been touched.
        const bool hasCheckpoints = std::ranges::count(level.shortcuts, Part::Kind::Checkpoint, &Part::kind) > 0;
        for (int node = 0; node < graph.size(); ++node) {
            m_vertices.push_back(graph.hasWindow(node) ? graph.size() + node : graph.placeOf(node));
        }
        std::vector<Digraph::Arc> ways;
        ways.reserve(graph.links().size());
        for (std::size_t index = 0; const auto& [from, to, rule, dies] : graph.links()) {
            if (!isSpoilt[index++] && (!dies || !hasCheckpoints)) {
                ways.emplace_back(m_vertices[from], m_vertices[to]);
            }
        }
        m_components = Digraph(2 * m_vertices.size(), ways).components();
        std::vector<Digraph::Arc> back;
        for (const auto& [from, to] : ways) {
            if (m_components[from] != m_components[to]) {
                back.emplace_back(m_components[to], m_components[from]);
            }
        }
        m_back = Digraph(m_components.size(), back);
    }

    int of(int node) const { return m_components[m_vertices[node]]; }

    bool leadsTo(int pocket, int node)
    {
        const auto [before, isNew] = m_before.try_emplace(of(node), m_back.size());
        if (isNew) {
            before->second[of(node)] = true;
            before->second = m_back.spread(std::move(before->second));
        }
        return before->second[pocket];
    }

private:
    /// The states of one place that last count as one, and each window as its own.
    std::vector<int> m_vertices;
    std::vector<int> m_components;
    /// From each pocket to those that lead straight to it.
    Digraph m_back{0, {}};
    /// For the pockets that were asked about, whether each other leads there.
    std::map<int, std::vector<bool>> m_before;
};

/// The node or, for a window, the place from which the way into that began.
int lastingBefore(const Graph& graph, int node)
{
    while (graph.hasWindow(node) && graph[node].parent != noNode) {
        node = graph[node].parent;
    }
    return node;
}

/// For each place, whether the windows or the ways into them lead there other than through the vault.
std::vector<bool> placesOutside(const Graph& graph, const Pockets& pockets, int vault, std::span<const int> windows)
{
    std::vector<bool> isMet(graph.size());
    std::vector<bool> isOutside(graph.size());
    std::vector<int> open;
    const auto meet = [&](int node) {
        if (!isMet[node] && pockets.of(node) != vault) {
            isMet[node] = true;
            open.push_back(node);
        }
    };
    for (int node : windows) {
        for (; graph.hasWindow(node) && graph[node].parent != noNode; node = graph[node].parent) {
            meet(node);
        }
        meet(node);
    }
    while (!open.empty()) {
        const int node = open.back();
        open.pop_back();
        std::ranges::for_each(graph[node].edges, [&](const Edge& edge) { meet(edge.to); });
        if (!graph.hasWindow(node) && !isOutside[graph.placeOf(node)]) {
            isOutside[graph.placeOf(node)] = true;
            for (int twin = graph.placeOf(node); twin != noNode; twin = graph[twin].twin) {
                if (!graph.hasWindow(twin)) {
                    meet(twin);
                }
            }
        }
    }
    return isOutside;
}

/// All that the part fires or is needed by, through any others. A goal is of use at the other goals.
std::set<Id> servedBy(const EntityGraph& entityGraph, const Part& part)
{
    std::set<Id> served;
    for (std::vector<Id> open{part.id}; !open.empty();) {
        const Id from = open.back();
        open.pop_back();
        for (const EntityGraph::Link& link : entityGraph.links()) {
            if (link.from == from && served.insert(link.to).second) {
                open.push_back(link.to);
            }
        }
    }
    for (const Part& other : part.kind == Part::Kind::Goal ? std::span(entityGraph.parts()) : std::span<const Part>()) {
        if (other.kind == Part::Kind::Goal) {
            served.insert(other.id);
        }
    }
    return served;
}

} // namespace

void Prizes::noteWorked(int node, const Part& part)
{
    if (!part.isExit && part.kind != Part::Kind::Monster && part.use != Part::Use::FromAfar &&
        !m_worked.contains(part.id)) {
        m_worked.emplace(part.id, Worked{node, servedBy(m_level.entityGraph(), part)});
    }
}

bool Prizes::find(const Graph& graph, const std::map<Id, int>& approached)
{
    if (m_worked.empty() ||
        std::ranges::none_of(graph.nodes(), [](const Node& node) { return node.window != nullptr; })) {
        return false;
    }
    const bool isAnyNew = find(graph, approached, std::vector<bool>(graph.links().size()));
    // Taking the prize may itself put an end to the switch that lets the player out.
    return find(graph, approached, spoilableLinks(graph)) || isAnyNew;
}

bool Prizes::find(const Graph& graph, const std::map<Id, int>& approached, const std::vector<bool>& isSpoilt)
{
    Pockets pockets(m_level, graph, isSpoilt);
    // For each pocket and each part that stirs for a while as the player gets into it, the windows that lead in.
    std::map<std::pair<int, Id>, std::vector<int>> entrances;
    for (const auto& [from, to, rule, dies] : graph.links()) {
        if (graph.hasWindow(from) && !graph.hasWindow(to) && pockets.of(from) != pockets.of(to)) {
            for (const Id gate : graph[from].window->timed) {
                const Part& part = *m_level.entityGraph().partOf(gate);
                // What the player never comes to lets nobody out.
                if (!m_level.latches.isPhysical(part) || approached.contains(gate) ||
                    std::ranges::count(graph[from].window->parts, &part) > 0) {
                    entrances[{pockets.of(to), gate}].push_back(from);
                }
            }
        }
    }
    bool isAnyNew = false;
    for (const auto& [entrance, windows] : entrances) {
        const auto [vault, gate] = entrance;
        std::vector<bool> isOutside;
        const auto isLeftBehind = [&, inside = vault, &ways = windows](Id served) {
            const auto beside = approached.find(served);
            const int node = beside != approached.end() ? lastingBefore(graph, beside->second) : noNode;
            if (node == noNode || pockets.leadsTo(inside, node)) {
                return false;
            }
            if (isOutside.empty()) {
                isOutside = placesOutside(graph, pockets, inside, ways);
            }
            return static_cast<bool>(isOutside[graph.placeOf(node)]);
        };
        for (const auto& [id, worked] : m_worked) {
            if (gate != id && !beyond(gate).contains(id) && pockets.leadsTo(vault, worked.node) &&
                std::ranges::any_of(worked.served, isLeftBehind)) {
                m_byGate[gate].insert(id);
                isAnyNew = true;
            }
        }
    }
    return isAnyNew;
}

const std::set<Id>& Prizes::beyond(Id gate) const
{
    static const std::set<Id> none;
    const auto found = m_byGate.find(gate);
    return found != m_byGate.end() ? found->second : none;
}

} // namespace brushwalk::surveying
