#include "editor/survey/TakeOffs.h"

namespace brushwalk::surveying {

TakeOffs::TakeOffs(const SurveyWorld& level, const Graph& graph, int first,
                   const std::function<bool(int node)>& isWanted)
    : m_level(level), m_graph(graph)
{
    for (int index = first; index < graph.size(); ++index) {
        const Node& node = graph[index];
        if (node.dropped != 0 && node.key.stance == Stance::Standing && !node.window && !node.key.isWide &&
            isWanted(index)) {
            m_nodes.push_back(index);
            m_bounds.include(node.position);
        }
    }
    m_index = BoxIndex::ofPoints(m_nodes, [&](int node) { return graph[node].position; });
}

std::vector<int> TakeOffs::within(const Bounds& region) const
{
    std::vector<int> nodes = m_index.within(region);
    std::ranges::for_each(nodes, [this](int& index) { index = m_nodes[index]; });
    return nodes;
}

std::vector<TakeOffs::Jump>
TakeOffs::towards(const Bounds& positions, double gain, const std::function<bool(int node)>& isWanted,
                  const std::function<bool(const Vec3& from, const Vec3& to)>& hasRoom) const
{
    constexpr std::size_t mostLookedAt = 12;
    constexpr std::size_t mostTried = 2;
    // A node is up to a cell from the rim, and the body overhangs both that and its landing.
    const auto rangeAt = [&](double rise) { return gain * m_level.jumpRange(rise) + 2 * m_level.cell; };
    if (empty()) {
        return {};
    }
    Bounds region = positions.grown(horizontal(Vec3{rangeAt(positions.min.y - m_bounds.max.y)}));
    region.min.y -= m_level.player().ledgeHeight();
    region.max.y = std::max(region.max.y, m_bounds.max.y);
    const auto targetFrom = [&](int node) { return glm::clamp(m_graph[node].position, positions.min, positions.max); };
    std::vector<std::pair<double, int>> byShare;
    m_index.forEachWithin(region, [&](int index) {
        if (isWanted && !isWanted(m_nodes[index])) {
            return;
        }
        const Vec3 way = targetFrom(m_nodes[index]) - m_graph[m_nodes[index]].position;
        if (const double share = glm::length(horizontal(way)) / rangeAt(way.y); share <= 1) {
            byShare.emplace_back(share, m_nodes[index]);
        }
    });
    const auto easiest = std::span(byShare).first(std::min(byShare.size(), mostLookedAt));
    std::ranges::partial_sort(byShare, byShare.begin() + std::ssize(easiest));
    std::vector<Jump> jumps;
    for (const auto& [share, node] : easiest) {
        const Vec3& from = m_graph[node].position;
        if (jumps.size() < mostTried &&
            (hasRoom ? hasRoom(from, targetFrom(node)) : m_level.hasRoomToJump(from, targetFrom(node)))) {
            jumps.push_back({node, targetFrom(node)});
        }
    }
    return jumps;
}

std::vector<Lure> luresOf(const SurveyWorld& level)
{
    const Bounds body = level.player().box();
    std::vector<Lure> lures;
    const auto add = [&](Id entity, const Bounds& box) {
        const Bounds positions{box.min - body.max, box.max - body.min};
        if (!box.isNone()) {
            lures.push_back({entity, positions.grown(-body.size() / 4.0)});
        }
    };
    for (const Landmark& landmark : level.landmarks) {
        add(landmark.entity, landmark.bounds);
    }
    for (const Part& part : level.entityGraph().parts()) {
        const bool moves = part.kind == Part::Kind::Teleporter || part.kind == Part::Kind::Push;
        if (!part.volume.empty() && part.use != Part::Use::FromAfar && part.kind != Part::Kind::Goal &&
            part.kind != Part::Kind::Kill && (moves || level.latches.isRelevant(part))) {
            add(part.id, part.drawn);
        }
    }
    return lures;
}

} // namespace brushwalk::surveying
