#include "editor/survey/Areas.h"

#include "editor/analysis/Digraph.h"
#include "editor/survey/Obstacles.h"
#include "runtime/base/Text.h"

namespace brushwalk::surveying {
namespace {

/// In cells. A smaller place is part of the way between two areas, unless something that matters is in it.
constexpr std::size_t smallestArea = 24;
constexpr std::size_t mostPlainAreas = 24;
constexpr int noArea = -1;

class AreaFinder {
public:
    explicit AreaFinder(const ReachabilityGraph& reachability)
        : m_level(*reachability.level), m_graph(reachability.graph)
    {
        while (m_count < m_graph.size() && m_graph[m_count].spawn == m_level.start) {
            m_places.push_back(m_graph.placeOf(m_count++));
        }
        std::vector<Digraph::Arc> free;
        forEachEdge([&](int from, const Edge& edge) {
            if (edge.gate == noId) {
                free.emplace_back(m_places[from], m_places[edge.to]);
            }
        });
        const std::vector<int> components = Digraph(m_count, free).components();
        std::ranges::transform(m_places, std::back_inserter(m_pockets), [&](int place) { return components[place]; });
        m_areaOfPocket.assign(m_count, noArea);
    }

    Areas run(std::span<const DeadEnd> deadEnds) &&
    {
        chooseAreas(deadEnds);
        findPassages();
        arrange();
        for (const auto& [from, to] : deadEnds) {
            bool isPassage = false;
            for (Progression::Passage& passage : m_result.passages) {
                const bool isIt = from != to && passage.from == m_areaOfNode[from] && passage.to == m_areaOfNode[to];
                passage.isSoftlock = passage.isSoftlock || isIt;
                isPassage = isPassage || isIt;
            }
            m_result.areas[m_areaOfNode[to]].isDeadEnd |= !isPassage;
        }
        std::vector<int> stages(m_graph.size(), m_result.stageCount - 1);
        std::ranges::transform(m_areaOfNode, stages.begin(), [&](int area) { return m_result.areas[area].stage; });
        return {std::move(m_result), std::move(stages)};
    }

private:
    template <typename Visit>
    void forEachEdge(const Visit& visit) const
    {
        for (int node = 0; node < m_count; ++node) {
            for (const Edge& edge : m_graph[node].edges) {
                if (edge.isFromStart && !edge.dies()) {
                    visit(node, edge);
                }
            }
        }
    }

    /// The goals, and what opens the gates that were passed.
    std::set<Id> partsThatMatter() const
    {
        std::set<Id> gates;
        forEachEdge([&](int, const Edge& edge) {
            if (edge.gate != noId) {
                gates.insert(edge.gate);
            }
        });
        std::set<Id> parts;
        for (const Part& part : m_level.entityGraph().parts()) {
            if (part.kind == Part::Kind::Goal) {
                parts.insert(part.id);
            }
            for (const Part* opener : gates.contains(part.id) || !part.needs.empty() ? openersOf(m_level, part)
                                                                                     : std::vector<const Part*>()) {
                parts.insert(opener->id);
            }
        }
        return parts;
    }

    void chooseAreas(std::span<const DeadEnd> deadEnds)
    {
        std::map<int, std::vector<int>> members;
        for (int node = 0; node < m_count; ++node) {
            if (m_places[node] == node) {
                members[m_pockets[node]].push_back(node);
            }
        }
        std::vector<std::size_t> sizes;
        std::ranges::transform(members, std::back_inserter(sizes),
                               [](const auto& entry) { return entry.second.size(); });
        std::ranges::sort(sizes, std::greater());
        const std::size_t least = std::max(smallestArea, sizes.size() > mostPlainAreas ? sizes[mostPlainAreas] + 1 : 0);

        // Each part belongs to the largest pocket from which it is activated.
        std::map<Id, int> homes;
        const std::set<Id> matters = partsThatMatter();
        for (int node = 0; node < m_count; ++node) {
            for (const Id part : m_graph[node].worked) {
                if (matters.contains(part)) {
                    int& home = homes.try_emplace(part, m_pockets[node]).first->second;
                    home = members[m_pockets[node]].size() > members[home].size() ? m_pockets[node] : home;
                }
            }
        }
        std::set<int> kept{m_pockets[0]};
        for (const auto& [part, home] : homes) {
            if (m_level.entityGraph().partOf(part)->kind == Part::Kind::Goal ||
                m_level.entityGraph().partOf(part)->kind == Part::Kind::Item) {
                kept.insert(home);
            }
        }
        for (const auto& [from, to] : deadEnds) {
            if (from == to) {
                kept.insert(m_pockets[to]);
            }
        }
        for (int node = 0; node < m_count; ++node) {
            const int pocket = m_pockets[node];
            if (m_areaOfPocket[pocket] == noArea && (kept.contains(pocket) || members[pocket].size() >= least)) {
                m_areaOfPocket[pocket] = static_cast<int>(m_result.areas.size());
                m_result.areas.push_back(
                    {.position = middleOf(members[pocket]),
                     .name = node == 0 ? "Start" : "Area " + std::to_string(m_result.areas.size() + 1)});
            }
            m_areaOfNode.push_back(m_areaOfPocket[pocket] != noArea ? m_areaOfPocket[pocket]
                                                                    : m_areaOfNode[std::max(m_graph[node].parent, 0)]);
        }
        for (const auto& [id, home] : homes) {
            const Part& part = *m_level.entityGraph().partOf(id);
            Progression::Area& area = m_result.areas[m_areaOfNode[members[home].front()]];
            area.hasGoal = area.hasGoal || part.kind == Part::Kind::Goal;
            const std::string name = nameOfOpener(m_level, part);
            if (std::ranges::count(area.holds, name) == 0) {
                area.holds.insert(part.kind == Part::Kind::Goal || part.kind == Part::Kind::Item ? area.holds.begin()
                                                                                                 : area.holds.end(),
                                  name);
            }
        }
    }

    Vec3 middleOf(std::span<const int> nodes) const
    {
        Vec3 sum{0};
        std::ranges::for_each(nodes, [&](int node) { sum += m_graph[node].position; });
        const Vec3 mean = sum / static_cast<double>(nodes.size());
        return m_graph[std::ranges::min(nodes, {},
                                        [&](int node) { return glm::length(m_graph[node].position - mean); })]
            .position;
    }

    void findPassages()
    {
        struct Exit {
            int pocket = 0;
            Id gate = noId;
            int node = noNode;

            bool operator<(const Exit& other) const
            {
                return std::pair(pocket, gate) < std::pair(other.pocket, other.gate);
            }
        };
        std::vector<std::set<Exit>> exits(m_count);
        forEachEdge([&](int from, const Edge& edge) {
            if (m_pockets[from] != m_pockets[edge.to]) {
                const Part* const gate = m_level.entityGraph().partOf(edge.gate);
                const Id leader = gate != nullptr ? m_level.entityGraph().parts()[gate->teammates.front()].id : noId;
                exits[m_pockets[from]].insert({m_pockets[edge.to], leader, edge.to});
            }
        });
        // For each pocket: the area from which it was met last, and by which gates.
        std::vector<std::pair<int, std::vector<Id>>> seen(m_count, {noArea, {}});
        const auto isNew = [&](const Exit& exit, int area) {
            auto& [from, gates] = seen[exit.pocket];
            gates.resize(std::exchange(from, area) == area ? gates.size() : 0);
            const bool isKnown = std::ranges::count(gates, exit.gate) > 0;
            gates.resize(gates.size() + (isKnown ? 0 : 1), exit.gate);
            return !isKnown;
        };
        for (int pocket = 0; pocket < m_count; ++pocket) {
            const int area = m_areaOfPocket[pocket];
            std::vector<Exit> open = area == noArea ? std::vector<Exit>() : std::vector<Exit>{{pocket}};
            for (std::size_t next = 0; next < open.size(); ++next) {
                for (Exit exit : exits[open[next].pocket]) {
                    exit.gate = exit.gate == noId ? open[next].gate : exit.gate;
                    if (const int other = m_areaOfPocket[exit.pocket]; other != noArea && other != area) {
                        addPassage(area, other, exit.gate, m_graph[exit.node].position);
                    } else if (other == noArea && isNew(exit, area)) {
                        open.push_back(exit);
                    }
                }
            }
        }
        // A jump that lands at a gate is no other way than the drop and then the gate.
        const std::vector<Progression::Passage> all = m_result.passages;
        std::erase_if(m_result.passages, [&](const Progression::Passage& whole) {
            return std::ranges::any_of(all, [&](const Progression::Passage& first) {
                const auto endsIt = [&](const Progression::Passage& rest) {
                    return rest.from == first.to && rest.to == whole.to && rest.gate == whole.gate;
                };
                const bool isBetween =
                    (whole.from < first.to && first.to < whole.to) || (whole.from > first.to && first.to > whole.to);
                return first.from == whole.from && first.gate == noId && isBetween && std::ranges::any_of(all, endsIt);
            });
        });
        std::ranges::sort(m_result.passages, {},
                          [](const Progression::Passage& each) { return std::tuple(each.from, each.to, each.gate); });
    }

    /// Two areas have at most one passage each way, and a way without a gate makes a gate beside it pointless.
    void addPassage(int from, int to, Id gate, const Vec3& position)
    {
        const auto known = std::ranges::find_if(
            m_result.passages, [&](const Progression::Passage& each) { return each.from == from && each.to == to; });
        if (known == m_result.passages.end()) {
            m_result.passages.push_back({from, to, position, gate});
        } else if (gate == noId && known->gate != noId) {
            *known = {from, to, position, gate};
        }
    }

    std::vector<std::string> labelOf(const Progression::Passage& passage) const
    {
        if (passage.gate == noId) {
            const double fall = m_result.areas[passage.from].position.y - m_result.areas[passage.to].position.y;
            return {fall > m_level.player().stepHeight ? "drop" : "one way"};
        }
        std::vector<std::string> openers;
        const Part& gate = *m_level.entityGraph().partOf(passage.gate);
        for (const Part* opener : openersOf(m_level, gate)) {
            if (std::ranges::count(openers, nameOfOpener(m_level, *opener)) == 0) {
                openers.push_back(nameOfOpener(m_level, *opener));
            }
        }
        std::vector<std::string> label{m_level.nameOf(gate.id)};
        if (!openers.empty()) {
            label.push_back("needs " + openers.front() +
                            (openers.size() > 1 ? " and " + std::to_string(openers.size() - 1) + " more" : ""));
        }
        return label;
    }

    /// Areas are numbered as they were found, so what opens a gate comes before what lies behind it.
    void arrange()
    {
        std::vector<Progression::Area>& areas = m_result.areas;
        std::vector<Progression::Passage>& passages = m_result.passages;
        std::map<int, int> widths{{0, 1}};
        for (int index = 1; index < std::ssize(areas); ++index) {
            const Progression::Passage* entrance = nullptr;
            for (const Progression::Passage& passage : passages) {
                const bool isBetter = entrance == nullptr || (entrance->gate != noId && passage.gate == noId);
                entrance = passage.to == index && passage.from < index && isBetter ? &passage : entrance;
            }
            const Progression::Area& before = areas[entrance != nullptr ? entrance->from : index - 1];
            areas[index].stage = entrance != nullptr && entrance->gate != noId ? m_result.stageCount++ : before.stage;
            areas[index].row = before.row + 1;
            areas[index].column = widths[areas[index].row]++;
        }
        for (Progression::Passage& passage : passages) {
            passage.label = labelOf(passage);
            passage.isOneWay = std::ranges::none_of(passages, [&](const Progression::Passage& back) {
                return back.from == passage.to && back.to == passage.from && back.gate == passage.gate;
            });
        }
        std::erase_if(passages, [](const Progression::Passage& each) { return !each.isOneWay && each.from > each.to; });
    }

    const SurveyWorld& m_level;
    const Graph& m_graph;
    /// The nodes that were found from the start come first in the graph. This many.
    int m_count = 0;
    /// For each of those: the first node of its place, and the places that it can go to and come back from without a
    /// gate.
    std::vector<int> m_places;
    std::vector<int> m_pockets;
    std::vector<int> m_areaOfPocket;
    std::vector<int> m_areaOfNode;
    Progression m_result;
};

} // namespace

Areas areasOf(const ReachabilityGraph& reachability, std::span<const DeadEnd> deadEnds)
{
    if (!reachability.provable) {
        return {{}, std::vector<int>(reachability.graph.size())};
    }
    return AreaFinder(reachability).run(deadEnds);
}

} // namespace brushwalk::surveying
