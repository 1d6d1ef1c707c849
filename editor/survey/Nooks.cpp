#include "editor/survey/Nooks.h"

#include <ranges>
#include <unordered_set>

namespace brushwalk::surveying {
namespace {

/// In cells, on the plan.
constexpr double furthestNook = 4;

class NookFinder {
public:
    NookFinder(const SurveyWorld& level, const Graph& graph, int first, const TakeOffs& edges)
        : m_level(level), m_graph(graph), m_edges(edges), m_low(level.fixedBody(true)),
          m_banks(level, graph, first, [this](int node) { return uphillBeside(node).has_value(); })
    {
        for (int node = first; node < graph.size(); ++node) {
            const Key& key = graph[node].key;
            if (key.stance == Stance::Climbing || (key.ground != noId && key.isWide) ||
                (key.stance == Stance::Swimming && graph[node].blocked != 0 && !graph[node].window)) {
                m_passing.push_back(node);
            }
        }
        m_index = BoxIndex::ofPoints(m_passing, [&](int node) { return graph.positionOf(node); });
    }

    std::vector<std::pair<int, Move>> run(std::span<const Aim> perches) &&
    {
        std::unordered_set<Key, KeyHash> blocks;
        for (const Aim& aim : m_passing.empty() && m_edges.empty() ? std::span<const Aim>() : perches) {
            const Vec3& perch = aim.spot;
            const Key block{glm::floor(perch / (Vec3{2, 1, 2} * m_level.cell))};
            if (blocks.contains(block)) {
                continue;
            }
            const std::size_t before = m_due.size();
            const bool isLow = !m_level.fixedBody().fitsAt(perch);
            aimInPassing(aim, isLow);
            for (const TakeOffs::Jump& jump :
                 isLow ? m_edges.towards({perch, perch}, 1, aim.isWanted) : std::vector<TakeOffs::Jump>()) {
                if (m_graph.positionOf(jump.from).y > perch.y + m_level.player().stepHeight) {
                    m_due.push_back({jump.from, {.kind = Move::Kind::Slip, .target = perch}});
                }
                m_due.push_back({jump.from, {.kind = Move::Kind::Jump, .target = perch, .crouch = true, .runUp = 8}});
            }
            swerveTo(aim, isLow);
            skirtTo(aim);
            if (m_due.size() > before) {
                blocks.insert(block);
            }
        }
        return std::move(m_due);
    }

private:
    /// From a ladder, a lift or water.
    void aimInPassing(const Aim& aim, bool isLow)
    {
        const Vec3& perch = aim.spot;
        constexpr std::size_t mostTried = 3;
        std::vector<std::pair<double, int>> byDistance;
        Bounds around = Bounds::around(perch, furthestNook * m_level.cell);
        around.min.y =
            std::min(around.min.y, perch.y - m_level.player().box().size().y - m_level.player().waterExitHeight);
        m_index.forEachWithin(around, [&](int each) {
            const Node& node = m_graph[m_passing[each]];
            const bool swims = node.key.stance == Stance::Swimming;
            const double lowest = node.key.stance == Stance::Climbing ? 0 : furthestNook * m_level.cell;
            const bool comesBy = swims ? isLow && node.position.y < perch.y : node.position.y > perch.y - lowest;
            const Vec3 level = horizontal(node.position) + worldUp * (perch.y + 1);
            // A sill in the ladder's own wall shows only from before it.
            const bool climbs = node.key.stance == Stance::Climbing;
            const Vec3 front =
                perch - (climbs ? Orientation::fromAngles(node.state->yaw).forward * (m_level.cell / 4) : Vec3{0});
            if (comesBy && aim.wants(m_passing[each]) &&
                !m_level.fixedRay(level + m_low.box().center(), front + m_low.box().center()).hit) {
                const double distance = planDistance(node.position, perch);
                byDistance.emplace_back(
                    distance + std::abs(node.position.y + (climbs ? -distance / 2 : m_level.cell) - perch.y),
                    m_passing[each]);
            }
        });
        std::ranges::sort(byDistance);
        for (const auto& [distance, node] : std::span(byDistance).first(std::min(byDistance.size(), mostTried))) {
            if (m_graph[node].key.stance == Stance::Swimming) {
                m_due.push_back({node, {.kind = Move::Kind::Go, .target = perch, .crouch = true}});
                continue;
            }
            // A body that is half in the gap still stands on the lift.
            const double further = m_graph[node].key.ground != noId ? 1.25 * m_level.cell : 0;
            const Vec3 inside = perch + directionOf(horizontal(perch - m_graph.positionOf(node))) * further;
            m_due.push_back({node, {.kind = Move::Kind::Slip, .target = inside}});
            if (m_graph[node].key.stance == Stance::Climbing) {
                m_due.push_back({node, {.kind = Move::Kind::Jump, .target = perch, .crouch = true}});
            } else if (m_graph[node].position.y < perch.y) {
                m_due.push_back({node, {.kind = Move::Kind::Slip, .target = inside, .hops = 1}});
            }
        }
    }

    void swerveTo(const Aim& aim, bool isLow)
    {
        const Vec3& perch = aim.spot;
        constexpr std::size_t mostLookedAt = 6;
        const Player& player = m_level.player();
        Bounds around = Bounds::around(perch, furthestNook * m_level.cell);
        around.min.y = perch.y - player.ledgeHeight();
        around.max.y = worldLimit;
        std::vector<int> rims = m_edges.within(around);
        std::erase_if(rims, [&](int node) { return !aim.wants(node); });
        const auto distanceTo = [&](int node) { return glm::length(m_graph.positionOf(node) - perch); };
        std::ranges::stable_sort(rims, {}, distanceTo);
        int tried = 0;
        for (const int node : rims | std::views::take(mostLookedAt)) {
            const Vec3& from = m_graph.positionOf(node);
            const bool isAbove = from.y > perch.y + m_level.leastHeight();
            const std::optional<Vec3> bend = isAbove ? bendBelow(m_graph[node], perch) : bendBeside(from, perch);
            if (bend) {
                m_due.push_back({node,
                                 {.kind = isAbove ? Move::Kind::Go : Move::Kind::Jump,
                                  .target = perch,
                                  .crouch = isAbove || isLow,
                                  .runUp = static_cast<std::uint8_t>(isAbove ? 0 : 8),
                                  .swerve = {bend->x - perch.x, bend->z - perch.z}}});
                if (++tried == (isAbove ? 1 : 3)) {
                    return;
                }
            }
        }
    }

    std::optional<Vec3> uphillBeside(int index) const
    {
        const Node& node = m_graph[index];
        for (int direction = 0; direction < 4; ++direction) {
            if ((node.dropped >> direction & 1) != 0) {
                const Vec3 over = node.position + worldUp + compass.at(direction) * (1.5 * m_level.cell);
                const Trace face = m_level.fixedRay(over, over - worldUp * (2 * m_level.cell));
                if (face.hit && !face.startSolid && face.plane.normal.y > 0.3 && !m_low.canStandOn(face.plane.normal)) {
                    return -directionOf(horizontal(face.plane.normal));
                }
            }
        }
        return std::nullopt;
    }

    /// Leaning into a steep bank slows the fall, and so gets further than a jump.
    void skirtTo(const Aim& aim)
    {
        const Vec3& perch = aim.spot;
        constexpr double gain = 2;
        for (const auto& [from, target] : m_banks.towards({perch, perch}, gain, aim.isWanted)) {
            const Vec3 line = directionOf(horizontal(perch - m_graph.positionOf(from)));
            if (const Vec3 uphill = uphillBeside(from).value_or(line); std::abs(glm::dot(uphill, line)) < 0.5) {
                const Vec3 offset = (2.0 * uphill - line) * m_level.cell;
                m_due.push_back(
                    {from, {.kind = Move::Kind::Jump, .target = perch, .runUp = 8, .swerve = {offset.x, offset.z}}});
            }
        }
    }

    /// Just beyond the rim, if a fall from there goes by the perch, and that has a roof.
    std::optional<Vec3> bendBelow(const Node& node, const Vec3& perch) const
    {
        const Vec3 from = node.position + worldUp;
        for (int direction = 0; direction < 4; ++direction) {
            const Vec3 out = compass.at(direction) * (m_level.cell / 4);
            if ((node.dropped >> direction & 1) == 0) {
                continue;
            }
            Vec3 bend = from + out;
            for (int step = 0; step < 4 && m_low.groundBelow(bend, m_level.player().stepHeight); ++step) {
                bend += out;
            }
            const Vec3 foot = horizontal(bend) + worldUp * (perch.y + 1);
            if (!m_low.sweep(bend, foot - bend).hit && !m_low.sweep(foot, horizontal(perch - foot)).hit &&
                m_low.sweep(perch + worldUp, worldUp * (from.y - perch.y)).hit) {
                return bend;
            }
        }
        return std::nullopt;
    }

    /// Beside what stands between the two, if a jump can get round that.
    std::optional<Vec3> bendBeside(const Vec3& from, const Vec3& perch) const
    {
        const Vec3 start = horizontal(from) + worldUp * (std::max(from.y, perch.y) + 1);
        const Vec3 way = horizontal(perch - from);
        const Trace wall = m_low.sweep(start, way);
        if (!wall.hit || wall.startSolid) {
            return std::nullopt;
        }
        const Vec3 aside = directionOf(glm::cross(way, worldUp)) * (m_level.cell / 4);
        for (const double steps : {1, -1, 2, -2, 3, -3, 4, -4, 6, -6}) {
            const Vec3 shift = aside * steps;
            if (m_low.sweep(start, wall.impact + shift - start).hit ||
                m_low.sweep(wall.impact + shift, start + way - wall.impact).hit) {
                continue;
            }
            const Vec3 bend = glm::mix(wall.impact, m_low.sweep(start + way, -way).impact, 0.5) + shift;
            // Where there is floor, steps find the way.
            return m_low.groundBelow(bend, m_level.player().stepHeight) || m_low.sweep(start + way, shift).hit
                       ? std::nullopt
                       : std::optional(bend);
        }
        return std::nullopt;
    }

    const SurveyWorld& m_level;
    const Graph& m_graph;
    const TakeOffs& m_edges;
    Body m_low;
    /// The edges at a face that is too steep to stand on.
    TakeOffs m_banks;
    std::vector<int> m_passing;
    BoxIndex m_index;
    std::vector<std::pair<int, Move>> m_due;
};

} // namespace

std::vector<std::pair<int, Move>> movesIntoNooks(const SurveyWorld& level, const Graph& graph, int first,
                                                 const TakeOffs& edges, std::span<const Aim> perches)
{
    return NookFinder(level, graph, first, edges).run(perches);
}

} // namespace brushwalk::surveying
