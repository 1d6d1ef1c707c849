#include "editor/survey/Squeezes.h"

#include "editor/survey/Resort.h"

namespace brushwalk::surveying {

Squeezes::Squeezes(const SurveyWorld& level, const Features& features) : m_level(level), m_features(features)
{
    std::vector<Bounds> boxes;
    const double half = 0.75 * level.airCell;
    for (int index = 0; index < std::ssize(features.openings); ++index) {
        const Opening& opening = features.openings[index];
        if (opening.side == Opening::Side::Solid) {
            continue;
        }
        std::vector<int>& stretches = m_passages[index].stretches;
        const double length = opening.length > 0 ? opening.length : level.player().box().size().y;
        const int pieces = static_cast<int>(length / (2 * level.airCell)) + 1;
        for (int piece = 1; piece <= pieces; ++piece) {
            stretches.push_back(static_cast<int>(boxes.size()));
            boxes.push_back(Bounds::around(opening.mouth + opening.inwards * (length * piece / pieces + half), half));
        }
    }
    m_stretches.resize(boxes.size());
    m_stretchIndex = BoxIndex(std::move(boxes));
}

void Squeezes::noteNode(const Graph& graph, int index)
{
    const Node& node = graph[index];
    if (node.key.isHelpless()) {
        return;
    }
    m_features.openingIndex.forEachWithin(mouthsNear(m_level, node), [&](int each) {
        const Opening& opening = m_features.openings[each];
        const bool swimsUp = opening.isClear && node.key.stance == Stance::Swimming && !node.window;
        if ((!swimsUp && !opening.isOnDemandFrom(node)) || !opening.isInSightOf(m_level, node)) {
            return;
        }
        if (opening.isOnDemandFrom(node)) {
            const bool isRace = node.window && node.window->parts.empty();
            m_passages.at(each).before.push_back({index, glm::length(node.position - opening.mouth),
                                                  isRace ? std::nullopt : std::optional(node.key.context)});
        }
        if (swimsUp) {
            m_passages.at(each).swimmers.push_back(index);
        }
    });
    if (!node.window) {
        m_stretchIndex.forEachWithin(Bounds::around(node.position, 0),
                                     [&](int stretch) { m_stretches[stretch].push_back(index); });
    }
}

void Squeezes::noteNodes(const Graph& graph)
{
    for (; m_known < graph.size() && !m_passages.empty(); ++m_known) {
        noteNode(graph, m_known);
    }
}

Flow::Set Squeezes::situationsIn(int stretch, Flow& flow) const
{
    Flow::Set all = SituationSets::none;
    std::ranges::for_each(m_stretches[stretch], [&](int node) { all = flow.sets().unite(all, flow.at(node)); });
    return all;
}

std::vector<std::pair<int, Move>> Squeezes::takePlacings(const Graph& graph, Flow& flow)
{
    noteNodes(graph);
    std::vector<std::pair<int, Move>> due;
    for (auto& [index, passage] : m_passages) {
        if (passage.swimmers.empty()) {
            continue;
        }
        const Flow::Set known = situationsIn(passage.stretches.back(), flow);
        const auto first = std::ranges::find_if(passage.swimmers, [&](int node) {
            return flow.sets().subtract(flow.at(node), known) != SituationSets::none;
        });
        if (first != passage.swimmers.end()) {
            due.push_back({*first, {.kind = Move::Kind::Place, .target = m_features.openings[index].end()}});
            std::erase_if(passage.swimmers,
                          [&, placed = flow.at(*first)](int node) { return flow.at(node) == placed; });
        }
    }
    return due;
}

std::vector<int> Squeezes::takeDue(const Graph& graph, Flow& flow)
{
    constexpr int triesInOneContext = 2;
    constexpr int triesInRaces = 12;
    noteNodes(graph);
    SituationSets& sets = flow.sets();
    std::set<int> due;
    for (auto& [index, passage] : m_passages) {
        if (passage.before.empty()) {
            continue;
        }
        std::vector<Flow::Set> known;
        std::ranges::transform(passage.stretches, std::back_inserter(known),
                               [&](int stretch) { return situationsIn(stretch, flow); });
        resort(passage.before, &Candidate::distance);
        std::map<Flow::Set, bool> bringsNews;
        std::erase_if(passage.before, [&, &tries = passage.tries](const Candidate& candidate) {
            const auto made = tries.find(candidate.context);
            if (made != tries.end() && made->second == (candidate.context ? triesInOneContext : triesInRaces)) {
                return true;
            }
            const Flow::Set reached = flow.at(candidate.node);
            const auto lacks = [&](Flow::Set set) { return sets.subtract(reached, set) != SituationSets::none; };
            const auto [answer, isNew] = bringsNews.try_emplace(reached);
            answer->second = isNew ? std::ranges::any_of(known, lacks) : answer->second;
            if (answer->second) {
                ++tries[candidate.context];
                due.insert(candidate.node);
            }
            return answer->second;
        });
    }
    return {due.begin(), due.end()};
}

} // namespace brushwalk::surveying
