#include "editor/survey/Dives.h"

#include "editor/survey/Landings.h"
#include "editor/survey/Nooks.h"

#include <unordered_set>
#include <utility>

namespace brushwalk::surveying {

std::vector<std::pair<int, Move>> Dives::takeDue(const Graph& graph, const std::function<bool(Id)>& isMet)
{
    const int first = std::exchange(m_known, graph.size());
    if (first == graph.size()) {
        return {};
    }
    const auto isStoodOn = [&](const Vec3& spot) { return graph.findPlace(Key::standingAt(m_level, spot)) != noNode; };
    std::erase_if(m_missed, isStoodOn);
    std::erase_if(m_berths, [&](const Vec3& berth) {
        return isStoodOn(berth) || graph.findPlace(Key::afloatAt(m_level, berth + worldUp, Stance::Swimming)) != noNode;
    });
    std::vector<std::pair<int, Move>> due;
    const auto add = [&](const TakeOffs::Jump& jump) {
        due.push_back({jump.from, {.kind = Move::Kind::Jump, .target = jump.target, .runUp = 8}});
        if (jump.target.y < graph[jump.from].position.y) {
            due.push_back({jump.from, {.kind = Move::Kind::Run, .target = jump.target}});
        }
    };
    const TakeOffs edges(m_level, graph, first, [](int) { return true; });
    for (const Lure& lure : m_lures) {
        std::ranges::for_each(isMet(lure.entity) ? std::vector<TakeOffs::Jump>() : edges.towards(lure.positions, 1),
                              add);
    }
    std::ranges::move(movesIntoNooks(m_level, graph, first, edges, m_missed), std::back_inserter(due));
    // The Scout has aimed at the perches that are less far down.
    const auto isDeep = [&](const Vec3& from, const Vec3& to) { return from.y - to.y > deepestPerch * m_level.cell; };
    const TakeOffs cliffs(m_level, graph, first, [&](int index) {
        const Node& node = graph[index];
        return std::ranges::any_of(node.edges, [&](const Edge& edge) {
            // A fall into a teleporter may end anywhere.
            return edge.dies() || isDeep(node.position, edge.end) ||
                   (edge.move.isPlain() && planDistance(edge.end, edge.move.target) > 2 * m_level.wideCell());
        });
    });
    std::unordered_set<Key, KeyHash> blocks;
    for (const Vec3& perch : cliffs.empty() ? std::span<const Vec3>() : m_missed) {
        const Key block{glm::floor(perch / (Vec3{3, 1, 3} * m_level.cell))};
        if (blocks.contains(block)) {
            continue;
        }
        for (const TakeOffs::Jump& jump : cliffs.towards({perch, perch}, 1)) {
            if (isDeep(graph[jump.from].position, perch)) {
                add(jump);
                blocks.insert(block);
            }
        }
    }
    std::vector<Vec3> spots = m_berths;
    spots.insert(spots.end(), m_missed.begin(), m_missed.end());
    std::ranges::move(movesToLandings(m_level, graph, first, cliffs, spots), std::back_inserter(due));
    return due;
}

} // namespace brushwalk::surveying
