#include "editor/survey/Landings.h"

#include <unordered_set>

namespace brushwalk::surveying {
namespace {

/// Goes into the volume, and then for the spot.
Move through(const Part& part, const Vec3& spot)
{
    const Vec3 back = part.drawn.center() - spot;
    return {.kind = Move::Kind::Go, .target = spot, .hurry = true, .swerve = {back.x, back.z}};
}

class LandingFinder {
public:
    LandingFinder(const SurveyWorld& level, const Graph& graph, std::span<const Aim> spots)
        : m_level(level), m_graph(graph), m_spots(spots)
    {
    }

    std::vector<std::pair<int, Move>> run(int first, const TakeOffs& cliffs, const AimAt& aimAt) &&
    {
        const auto hasRoom = [this](const Vec3& from, const Vec3& to) { return hasRoomToDrop(from, to); };
        std::unordered_set<Key, KeyHash> blocks;
        for (const auto& [spot, isWanted, isChute] : cliffs.empty() ? std::span<const Aim>() : m_spots) {
            for (const auto& [from, target] : blocks.contains(blockOf(spot)) && !isChute
                                                  ? std::vector<TakeOffs::Jump>()
                                                  : cliffs.towards({spot, spot}, 1, isWanted, hasRoom)) {
                m_due.push_back({from, {.kind = Move::Kind::Go, .target = spot, .hurry = true}});
                blocks.insert(blockOf(spot));
                // A jump leaves more time to get over it.
                if (isChute) {
                    m_due.push_back({from, {.kind = Move::Kind::Go, .target = spot, .hurry = true, .hops = 1}});
                }
            }
        }
        for (const Part* part : m_level.shortcuts) {
            std::vector<int> nodes =
                part->kind != Part::Kind::Checkpoint ? nodesBeside(m_level, m_graph, *part, first) : std::vector<int>();
            std::erase_if(nodes, [&](int node) { return m_graph.hasWindow(node); });
            if (!nodes.empty()) {
                for (const Vec3& spot : spotsBesideBelt(m_level, *part, m_graph.positionOf(nodes.front()))) {
                    const std::optional<Aim> aim = aimAt(spot);
                    const auto from = std::ranges::find_if(nodes, [&](int node) { return aim && aim->wants(node); });
                    if (from != nodes.end()) {
                        m_due.emplace_back(*from, through(*part, spot));
                    }
                }
                steerFrom(*part, nodes);
            }
        }
        return std::move(m_due);
    }

private:
    Key blockOf(const Vec3& spot) const { return {glm::floor(spot / (Vec3{3, 1, 3} * m_level.cell))}; }

    /// Across, and then down.
    bool hasRoomToDrop(const Vec3& from, const Vec3& to) const
    {
        const Vec3 middle = m_level.fixedBody(true).box().center();
        const Vec3 above = horizontal(to) + worldUp * from.y + middle;
        return to.y < from.y - m_level.cell && !m_level.fixedRay(to + middle, above).hit &&
               !m_level.fixedRay(from + middle, above).hit;
    }

    void steerFrom(const Part& part, std::span<const int> nodes)
    {
        constexpr std::size_t mostTried = 24;
        const double gravity = std::max(m_level.player().gravity, 1.0);
        const std::optional<Throw> flight = throwOf(m_level, part);
        if (!flight) {
            return;
        }
        const auto& [start, top, rise] = *flight;
        std::vector<std::tuple<double, Vec3, int>> byShare;
        for (const Aim& aim : m_spots) {
            const Vec3& spot = aim.spot;
            const double fall = std::sqrt(2 * std::max(top.y - spot.y, 0.0) / gravity);
            const double share =
                planDistance(spot, top + part.velocity * fall) / (m_level.topSpeed() * (rise + fall) + m_level.cell);
            if (spot.y >= top.y || share > 1) {
                continue;
            }
            const int from = std::ranges::min(nodes, {}, [&](int node) {
                return std::pair(!aim.wants(node), planDistance(m_graph.positionOf(node), spot));
            });
            if (aim.wants(from) && (hasRoomToDrop(top, spot) || m_level.hasRoomToJump(top, spot))) {
                byShare.emplace_back(share, spot, from);
            }
        }
        std::ranges::stable_sort(byShare, {}, [](const auto& each) { return std::get<0>(each); });
        std::unordered_set<Key, KeyHash> blocks;
        for (const auto& [share, spot, from] : byShare) {
            if (blocks.size() < mostTried && blocks.insert(blockOf(spot)).second) {
                m_due.emplace_back(from, through(part, spot));
            }
        }
    }

    const SurveyWorld& m_level;
    const Graph& m_graph;
    std::span<const Aim> m_spots;
    std::vector<std::pair<int, Move>> m_due;
};

} // namespace

std::optional<Throw> throwOf(const SurveyWorld& level, const Part& part)
{
    const double gravity = std::max(level.player().gravity, 1.0);
    const double rise = std::max(part.velocity.y, 0.0) / gravity;
    const Vec3 start =
        part.exit ? part.exit->position
                  : horizontal(part.drawn.center()) + worldUp * (part.drawn.min.y - level.player().box().min.y);
    if (part.kind == Part::Kind::Checkpoint ||
        (rise == 0 && level.fixedBody().groundBelow(start + worldUp, level.cell))) {
        return std::nullopt;
    }
    return Throw{start, start + (horizontal(part.velocity) + worldUp * (gravity * rise / 2)) * rise, rise};
}

std::vector<int> nodesBeside(const SurveyWorld& level, const Graph& graph, const Part& part, int first)
{
    std::vector<int> nodes;
    const Bounds box = level.player().box();
    const Bounds near = Bounds{part.drawn.min - box.max, part.drawn.max - box.min}.grown(horizontal(Vec3{level.cell}));
    for (int node = first; node < graph.size(); ++node) {
        const Vec3& position = graph.positionOf(node);
        if (!near.contains(position) || graph[node].key.stance != Stance::Standing) {
            continue;
        }
        const Vec3 way = horizontal(part.drawn.center() - position);
        const Body body = level.fixedBody();
        const Sweep step =
            body.query(position, body.sweep(position + worldUp, directionOf(way) * (2 * level.cell)).impact - position);
        if (std::ranges::any_of(part.volume, [&](const Collider& each) { return each.meet(step).has_value(); })) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

std::vector<Vec3> spotsBesideBelt(const SurveyWorld& level, const Part& belt, const Vec3& beside)
{
    const Body body = level.fixedBody();
    const Vec3 along = directionOf(horizontal(belt.velocity));
    if (belt.kind != Part::Kind::Push || belt.velocity.y > 0 || along == Vec3{0}) {
        return {};
    }
    std::vector<Vec3> spots;
    const Vec3 aside = glm::cross(along, worldUp);
    const Vec3 middle = horizontal(belt.drawn.center()) + worldUp * (beside.y + 1);
    const auto steps = static_cast<int>(glm::length(belt.drawn.size()) / (2 * level.cell));
    for (int step = -steps; step <= steps; ++step) {
        for (const Vec3& out : {aside * (level.cell / 2), aside * (-level.cell / 2)}) {
            const auto isOnIt = [&](const Vec3& position) {
                return std::ranges::any_of(belt.volume, [&](const Collider& each) {
                    return each.meet(body.query(position, Vec3{0})).has_value();
                });
            };
            const Vec3 start = middle + along * (step * level.cell);
            Vec3 spot = start;
            while (isOnIt(spot)) {
                spot += out;
            }
            const std::optional<Trace> ground = body.groundBelow(spot + out, level.player().stepHeight);
            if (spot != start && ground && !body.sweep(start, spot + out - start).hit) {
                spots.push_back(ground->impact);
            }
        }
    }
    return spots;
}

std::vector<std::pair<int, Move>> movesToLandings(const SurveyWorld& level, const Graph& graph, int first,
                                                  const TakeOffs& cliffs, std::span<const Aim> spots,
                                                  const AimAt& aimAt)
{
    return level.player().flies() ? std::vector<std::pair<int, Move>>()
                                  : LandingFinder(level, graph, spots).run(first, cliffs, aimAt);
}

} // namespace brushwalk::surveying
