#include "editor/survey/Dives.h"

#include "editor/survey/Landings.h"
#include "editor/survey/Nooks.h"

#include <unordered_set>
#include <utility>

namespace brushwalk::surveying {

Dives::Dives(const SurveyWorld& level, const Features& features)
    : m_level(level), m_features(features), m_missed(features.perches), m_berths(features.berths),
      m_lures(luresOf(level)), m_nodesAtLures(m_lures.size())
{
    std::vector<Bounds> boxes;
    std::ranges::transform(m_lures, std::back_inserter(boxes), &Lure::positions);
    m_lureIndex = BoxIndex(std::move(boxes));
}

int Dives::placeAt(const Graph& graph, const Vec3& spot, bool mayFloat) const
{
    const int standing = graph.findPlace(Key::standingAt(m_level, spot));
    return standing == noNode && mayFloat ? graph.findPlace(Key::afloatAt(m_level, spot + worldUp, Stance::Swimming))
                                          : standing;
}

Dives::Due Dives::takeDue(const Graph& graph, const std::function<bool(Id)>& isMet)
{
    const int first = std::exchange(m_known, graph.size());
    if (first == graph.size()) {
        return {};
    }
    std::erase_if(m_missed, [&](const Vec3& perch) { return placeAt(graph, perch, false) != noNode; });
    std::erase_if(m_berths, [&](const Vec3& berth) { return placeAt(graph, berth, true) != noNode; });
    Aims aims{.at = [&](const Vec3& spot) {
        return placeAt(graph, spot, false) == noNode ? std::optional(Aim{spot}) : std::nullopt;
    }};
    std::ranges::for_each(m_missed, [&](const Vec3& perch) { aims.perches.push_back({perch}); });
    std::ranges::for_each(m_berths, [&](const Vec3& berth) { aims.berths.push_back({berth}); });
    for (const Lure& lure : m_lures) {
        if (!isMet(lure.entity)) {
            aims.lures.emplace_back(lure.positions, nullptr);
        }
    }
    return movesTo(graph, first, std::move(aims));
}

Dives::Due Dives::takeShortcuts(const Graph& graph, Flow& flow)
{
    const int first = std::exchange(m_knownForShortcuts, graph.size());
    SituationSets& sets = flow.sets();
    Flow::Set offered = SituationSets::none;
    for (int node = first; node < graph.size(); ++node) {
        offered = sets.unite(offered, flow.at(node));
        m_lureIndex.forEachWithin(Bounds::around(graph.positionOf(node), m_level.cell),
                                  [&](int lure) { m_nodesAtLures[lure].push_back(node); });
    }
    if (offered == SituationSets::none) {
        return {};
    }
    const auto beyond = [&](Flow::Set known) -> std::function<bool(int)> {
        if (known == SituationSets::none || sets.subtract(offered, known) == SituationSets::none) {
            return {};
        }
        return [&flow, known](int node) { return flow.sets().subtract(flow.at(node), known) != SituationSets::none; };
    };
    const auto aimAt = [&](const Vec3& spot, bool mayFloat) -> std::optional<Aim> {
        Flow::Set known = SituationSets::none;
        for (int node = placeAt(graph, spot, mayFloat); node != noNode; node = graph[node].twin) {
            known = sets.unite(known, flow.at(node));
        }
        Aim aim{spot, beyond(known)};
        return aim.isWanted ? std::optional(std::move(aim)) : std::nullopt;
    };
    Aims aims{.at = [&](const Vec3& spot) { return aimAt(spot, false); }};
    for (const auto& [spots, list] :
         {std::pair(&m_features.perches, &aims.perches), {&m_features.berths, &aims.berths}}) {
        for (const Vec3& spot : *spots) {
            if (std::optional<Aim> aim = aimAt(spot, list == &aims.berths)) {
                list->push_back(std::move(*aim));
            }
        }
    }
    for (std::size_t lure = 0; lure < m_lures.size(); ++lure) {
        Flow::Set known = SituationSets::none;
        std::ranges::for_each(m_nodesAtLures[lure], [&](int node) { known = sets.unite(known, flow.at(node)); });
        if (std::function<bool(int)> isWanted = beyond(known)) {
            aims.lures.emplace_back(m_lures[lure].positions, std::move(isWanted));
        }
    }
    return movesTo(graph, first, std::move(aims));
}

Dives::Due Dives::movesTo(const Graph& graph, int first, Aims aims) const
{
    Due due;
    const auto add = [&](const TakeOffs::Jump& jump) {
        due.push_back({jump.from, {.kind = Move::Kind::Jump, .target = jump.target, .runUp = 8}});
        if (jump.target.y < graph[jump.from].position.y) {
            due.push_back({jump.from, {.kind = Move::Kind::Run, .target = jump.target}});
        }
    };
    const TakeOffs edges(m_level, graph, first, [](int) { return true; });
    for (const auto& [positions, isWanted] : aims.lures) {
        std::ranges::for_each(edges.towards(positions, 1, isWanted), add);
    }
    std::ranges::move(movesIntoNooks(m_level, graph, first, edges, aims.perches), std::back_inserter(due));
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
    for (const auto& [perch, isWanted, isChute] : cliffs.empty() ? std::span<const Aim>() : aims.perches) {
        const Key block{glm::floor(perch / (Vec3{3, 1, 3} * m_level.cell))};
        if (blocks.contains(block)) {
            continue;
        }
        for (const TakeOffs::Jump& jump : cliffs.towards({perch, perch}, 1, isWanted)) {
            if (isDeep(graph[jump.from].position, perch)) {
                add(jump);
                blocks.insert(block);
            }
        }
    }
    std::vector<Aim>& spots = aims.berths;
    std::ranges::for_each(spots, [&](Aim& aim) { aim.isChute = std::ranges::count(m_features.chutes, aim.spot) > 0; });
    std::ranges::move(aims.perches, std::back_inserter(spots));
    std::ranges::move(movesToLandings(m_level, graph, first, cliffs, spots, aims.at), std::back_inserter(due));
    return due;
}

} // namespace brushwalk::surveying
