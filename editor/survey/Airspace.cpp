#include "editor/survey/Airspace.h"

#include "editor/survey/Landings.h"

#include <queue>
#include <unordered_set>

namespace brushwalk::surveying {
namespace {

/// Floods the air downwards from the top of each jump and throw, a cell at a time, with the crouched body.
class Flood {
public:
    Flood(const ReachabilityGraph& reachability, const Features& features)
        : m_reachability(reachability), m_features(features), m_level(*reachability.level), m_graph(reachability.graph),
          m_body(m_level.fixedBody(true)), m_gravity(m_level.player().gravity)
    {
    }

    std::vector<std::pair<int, Move>> run() &&
    {
        const Player& player = m_level.player();
        for (int index = 0; index < m_graph.size() && m_graph[index].spawn == m_level.start; ++index) {
            const Node& node = m_graph[index];
            const bool climbs = node.key.stance == Stance::Climbing;
            if (!node.window && node.key.ground == noId &&
                (climbs || (node.key.stance == Stance::Standing && node.dropped != 0))) {
                // A jump off a ladder is slower, and half as high.
                const double height = climbs ? player.jumpHeight / 2 : player.jumpHeight;
                const Vec3 top = m_body.sweep(node.position, worldUp * height).impact;
                const double speed = climbs ? player.walkSpeed : m_level.topSpeed();
                add({index, top, speed, std::sqrt(2 * (top.y - node.position.y) / m_gravity)});
                goDownChutes(index);
            }
        }
        for (const Part* part : m_level.shortcuts) {
            const std::optional<Throw> flight = throwOf(m_level, *part);
            const std::vector<int> nodes = flight ? nodesBeside(m_level, m_graph, *part, 0) : std::vector<int>();
            if (flight && !nodes.empty() && m_graph[nodes.front()].spawn == m_level.start && part->startsOn &&
                part->needs.empty() && !m_body.sweep(flight->start + worldUp, flight->top - flight->start).hit) {
                // A thrown player can steer little, but may step onto a push at any side.
                const double leeway = part->exit ? 0 : largestComponent(horizontal(part->drawn.size())) / 2;
                add({nodes.front(), flight->top, player.walkSpeed / 4, flight->rise}, -leeway);
            }
        }
        for (const auto& [node, move] : movesOffBelts(m_level, m_graph)) {
            if (m_graph[node].spawn == m_level.start) {
                m_due.push_back({node, {.kind = Move::Kind::Place, .target = move.target + worldUp}});
            }
        }
        while (!m_open.empty()) {
            const Visit visit = m_open.top();
            m_open.pop();
            if (visit.spare >= m_spare.at(blockOf(visit.position))) {
                spreadFrom(visit);
            }
        }
        return std::move(m_due);
    }

private:
    struct Launch {
        int node = noNode;
        Vec3 top{0};
        double speed = 0;
        /// Seconds until the top.
        double rise = 0;
    };
    struct Visit {
        Vec3 position{0};
        std::size_t launch = 0;
        /// How far it has come on the plan, and how much further it could at this height.
        double gone = 0;
        double spare = 0;

        bool operator<(const Visit& other) const
        {
            return std::pair(position.y, spare) < std::pair(other.position.y, other.spare);
        }
    };

    Key blockOf(const Vec3& position) const { return {glm::floor(position / m_level.cell)}; }

    void add(const Launch& launch, double gone = 0)
    {
        m_launches.push_back(launch);
        visit(launch.top, m_launches.size() - 1, gone);
    }

    /// A chute may be narrower than a block, so a flight also begins at the foot of each that is beside the node.
    void goDownChutes(int from)
    {
        const Node& node = m_graph[from];
        const auto isHemmedIn = [&](const Vec3& position) {
            return std::ranges::all_of(std::span(compass).first(4), [&](const Vec3& direction) {
                return m_body.sweep(position, direction * (2 * m_level.cell)).hit;
            });
        };
        for (const int index : m_features.openingIndex.within(Bounds::around(node.position, 1.5 * m_level.cell))) {
            const Vec3& rim = m_features.openings[index].mouth;
            if (m_features.openings[index].inwards != -worldUp ||
                m_level.fixedRay(node.position + m_body.box().center(), rim + m_body.box().center()).hit) {
                continue;
            }
            Trace fall = m_body.sweep(rim, -worldUp * m_level.cell);
            const Vec3 mouth = fall.impact;
            while (!fall.hit && !m_level.isOutside(fall.impact) && isHemmedIn(fall.impact)) {
                fall = m_body.sweep(fall.impact, -worldUp * m_level.cell);
            }
            if (!fall.hit && fall.impact != mouth && !isActedOn(m_body.query(rim, fall.impact - rim))) {
                add({from, fall.impact, m_level.player().walkSpeed, 0});
            }
        }
    }

    /// Empty if that is out of range, or another flight has been there with as much to spare.
    std::optional<double> spareAt(const Vec3& position, std::size_t launch, double gone) const
    {
        const auto& [node, top, speed, rise] = m_launches[launch];
        const double seconds = rise + std::sqrt(2 * std::max(top.y - position.y, 0.0) / m_gravity);
        const double spare = speed * seconds + m_level.cell - gone;
        const auto known = m_spare.find(blockOf(position));
        return spare >= 0 && (known == m_spare.end() || spare > known->second + m_level.cell) ? std::optional(spare)
                                                                                              : std::nullopt;
    }

    void visit(const Vec3& position, std::size_t launch, double gone)
    {
        if (const std::optional<double> spare = spareAt(position, launch, gone)) {
            m_spare[blockOf(position)] = *spare;
            m_open.push({position, launch, gone, *spare});
        }
    }

    /// A flight is followed no further where anything could act on it. With `lands`, a trigger does not count.
    bool isActedOn(const Sweep& way, bool lands = false)
    {
        m_level.entityGraph().findNear(way.region(), m_near);
        return std::ranges::any_of(m_near,
                                   [&](const Part* part) {
                                       return (lands ? m_level.latches.isPhysical(*part)
                                                     : m_level.latches.isRelevant(*part)) &&
                                              part->kind != Part::Kind::Goal && part->range.meets(way.region());
                                   }) ||
               m_body.contentsAlong(way, m_level.player().deadly) != 0;
    }

    void spreadFrom(const Visit& from)
    {
        for (const Vec3& direction : compass) {
            const Vec3 step = direction * m_level.cell;
            const double gone = from.gone + glm::length(step);
            if (!spareAt(from.position + step, from.launch, gone)) {
                continue;
            }
            const Trace way = m_body.sweep(from.position, step);
            if (way.startSolid || isActedOn(m_body.query(from.position, way.impact - from.position))) {
                continue;
            }
            if (!way.hit) {
                visit(way.impact, from.launch, gone);
            } else if ((way.contents & contents::ladder) != 0) {
                land(from, way.impact, -way.plane.normal);
            }
        }
        const Trace fall = m_body.sweep(from.position, -worldUp * m_level.cell);
        const Sweep way = m_body.query(from.position, fall.impact - from.position);
        if (fall.startSolid || m_level.isOutside(fall.impact) || isActedOn(way, true)) {
            return;
        }
        if (fall.hit ? m_body.canStandOn(fall.plane.normal)
                     : m_body.contentsAlong(way, contents::water) != 0 || isActedOn(way)) {
            land(from, fall.impact, Vec3{0});
        } else if (!fall.hit) {
            visit(fall.impact, from.launch, from.gone);
        }
    }

    void land(const Visit& from, const Vec3& position, const Vec3& facing)
    {
        const Launch& launch = m_launches[from.launch];
        const double speed = std::sqrt(2 * m_gravity * (launch.top.y - position.y + m_level.cell));
        const double fatal = m_level.player().fatalFallSpeed;
        if ((fatal > 0 && speed > fatal) || m_graph.findPlace(Key::standingAt(m_level, position)) != noNode) {
            return;
        }
        const Vec3 middle = m_body.box().center();
        const auto isBeside = [&](int node) {
            const Node& other = m_graph[node];
            const bool isAlike =
                other.key.stance != Stance::Standing || std::abs(other.position.y - position.y) <= m_level.cell;
            return isAlike && !m_level.fixedRay(position + middle, other.position + middle).hit;
        };
        const Vec3 reach{1.5 * m_level.cell, m_level.player().box().size().y, 1.5 * m_level.cell};
        if (std::ranges::none_of(m_reachability.index.within({position - reach, position + reach}), isBeside) &&
            m_landed.insert(blockOf(position / 2.0)).second) {
            m_due.push_back(
                {launch.node, {.kind = Move::Kind::Place, .target = position, .swerve = {facing.x, facing.z}}});
        }
    }

    const ReachabilityGraph& m_reachability;
    const Features& m_features;
    const SurveyWorld& m_level;
    const Graph& m_graph;
    Body m_body;
    double m_gravity;
    std::vector<Launch> m_launches;
    std::priority_queue<Visit> m_open;
    /// The most that any flight has had to spare in each block.
    std::unordered_map<Key, double, KeyHash> m_spare;
    std::unordered_set<Key, KeyHash> m_landed;
    std::vector<const Part*> m_near;
    std::vector<std::pair<int, Move>> m_due;
};

} // namespace

std::vector<std::pair<int, Move>> landingsInRange(const ReachabilityGraph& reachability, const Features& features)
{
    const Player& player = reachability.level->player();
    return player.flies() || player.gravity <= 0 ? std::vector<std::pair<int, Move>>()
                                                 : Flood(reachability, features).run();
}

} // namespace brushwalk::surveying
