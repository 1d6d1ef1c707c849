#include "editor/survey/Dives.h"

#include <unordered_set>
#include <utility>

namespace brushwalk::surveying {

std::vector<std::pair<int, Move>> Dives::takeDue(const Graph& graph, const std::function<bool(Id)>& isMet)
{
    const int first = std::exchange(m_known, graph.size());
    if (first == graph.size()) {
        return {};
    }
    std::erase_if(m_missed,
                  [&](const Vec3& perch) { return graph.findPlace(Key::standingAt(m_level, perch)) != noNode; });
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
    aimAtSills(graph, first, edges, due);
    // The Scout has aimed at the perches that are less far down.
    const auto isDeep = [&](const Vec3& from, const Vec3& to) { return from.y - to.y > deepestPerch * m_level.cell; };
    const TakeOffs cliffs(m_level, graph, first, [&](int index) {
        const Node& node = graph[index];
        return std::ranges::any_of(node.edges,
                                   [&](const Edge& edge) { return edge.dies() || isDeep(node.position, edge.end); });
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
    return due;
}

void Dives::aimAtSills(const Graph& graph, int first, const TakeOffs& edges,
                       std::vector<std::pair<int, Move>>& due) const
{
    constexpr std::size_t mostTried = 3;
    std::vector<int> passing;
    for (int node = first; node < graph.size(); ++node) {
        const Key& key = graph[node].key;
        if (key.stance == Stance::Climbing || (key.ground != noId && key.isWide)) {
            passing.push_back(node);
        }
    }
    if (passing.empty() && edges.empty()) {
        return;
    }
    const BoxIndex index = BoxIndex::ofPoints(passing, [&](int node) { return graph[node].position; });
    const Body low = m_level.fixedBody(true);
    std::unordered_set<Key, KeyHash> blocks;
    for (const Vec3& perch : m_missed) {
        const Key block{glm::floor(perch / (Vec3{2, 1, 2} * m_level.cell))};
        if (blocks.contains(block)) {
            continue;
        }
        const std::size_t before = due.size();
        std::vector<std::pair<double, int>> byDistance;
        index.forEachWithin(Bounds::around(perch, 4 * m_level.cell), [&](int each) {
            const Node& node = graph[passing[each]];
            const Vec3 level = horizontal(node.position) + worldUp * (perch.y + 1);
            const bool comesBy = node.key.stance != Stance::Climbing || node.position.y > perch.y;
            if (comesBy && !m_level.fixedRay(level + low.box().center(), perch + low.box().center()).hit) {
                byDistance.emplace_back(planDistance(node.position, perch) +
                                            std::abs(node.position.y + m_level.cell - perch.y),
                                        passing[each]);
            }
        });
        std::ranges::sort(byDistance);
        for (const auto& [distance, node] : std::span(byDistance).first(std::min(byDistance.size(), mostTried))) {
            due.push_back({node, {.kind = Move::Kind::Slip, .target = perch}});
            if (graph[node].position.y < perch.y) {
                due.push_back({node, {.kind = Move::Kind::Slip, .target = perch, .hops = 1}});
            }
        }
        const auto isAbove = [&](int node) { return graph[node].position.y > perch.y + m_level.player().stepHeight; };
        for (const TakeOffs::Jump& jump : m_level.fixedBody().fitsAt(perch)
                                              ? std::vector<TakeOffs::Jump>()
                                              : edges.towards({perch, perch}, 1, isAbove)) {
            due.push_back({jump.from, {.kind = Move::Kind::Slip, .target = perch}});
            due.push_back({jump.from, {.kind = Move::Kind::Jump, .target = perch, .crouch = true, .runUp = 8}});
        }
        if (due.size() > before) {
            blocks.insert(block);
        }
    }
}

} // namespace brushwalk::surveying
