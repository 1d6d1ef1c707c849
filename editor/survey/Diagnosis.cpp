#include "editor/survey/Diagnosis.h"

#include "editor/survey/Acceptance.h"
#include "editor/survey/Obstacles.h"
#include "runtime/map/Text.h"

#include <numeric>

namespace brushwalk::surveying {
namespace {

/// Union-find. Each group is identified by its first item.
class Groups {
public:
    explicit Groups(std::size_t count) : m_leaders(count) { std::iota(m_leaders.begin(), m_leaders.end(), 0); }

    void join(int a, int b)
    {
        const int first = leaderOf(a);
        const int second = leaderOf(b);
        m_leaders[std::max(first, second)] = std::min(first, second);
    }

    bool areJoined(int a, int b) { return leaderOf(a) == leaderOf(b); }

    std::map<int, std::vector<int>> all()
    {
        std::map<int, std::vector<int>> groups;
        for (int item = 0; item < std::ssize(m_leaders); ++item) {
            groups[leaderOf(item)].push_back(item);
        }
        return groups;
    }

private:
    int leaderOf(int item)
    {
        while (m_leaders[item] != item) {
            item = m_leaders[item] = m_leaders[m_leaders[item]];
        }
        return item;
    }

    std::vector<int> m_leaders;
};

/// The witnesses of the kind, in groups that are chained by steps of up to `reach` along each axis.
std::vector<std::vector<const Witness*>> clustered(std::span<const Witness> witnesses, Witness::Kind kind,
                                                   const Vec3& reach)
{
    std::vector<const Witness*> chosen;
    for (const Witness& witness : witnesses) {
        if (witness.kind == kind) {
            chosen.push_back(&witness);
        }
    }
    Groups groups(chosen.size());
    std::map<Id, int> firstOfSubject;
    // Thousands may lie in one spot. All in one block are within reach of each other.
    std::unordered_map<Key, std::vector<int>, KeyHash> blocks;
    for (int item = 0; item < std::ssize(chosen); ++item) {
        const Witness& witness = *chosen[item];
        std::vector<int>& block = blocks[{glm::floor(witness.position / reach)}];
        block.push_back(item);
        groups.join(item, block.front());
        if (witness.subject != noId) {
            groups.join(item, firstOfSubject.try_emplace(witness.subject, item).first->second);
        }
    }
    const auto isInReach = [&](int one, int other) {
        return glm::all(glm::lessThanEqual(glm::abs(chosen[one]->position - chosen[other]->position), reach));
    };
    for (const auto& [key, block] : blocks) {
        // Half of the 26 around it; each of the others has its own turn.
        for (int around = 0; around < 13; ++around) {
            const auto beside = blocks.find({key.cell + glm::ivec3{around / 9, around / 3 % 3, around % 3} - 1});
            if (beside != blocks.end() && !groups.areJoined(block.front(), beside->second.front()) &&
                std::ranges::find_first_of(block, beside->second, isInReach) != block.end()) {
                groups.join(block.front(), beside->second.front());
            }
        }
    }
    std::vector<std::vector<const Witness*>> clusters;
    for (const auto& [leader, items] : groups.all()) {
        std::ranges::transform(items, std::back_inserter(clusters.emplace_back()),
                               [&](int item) { return chosen[item]; });
    }
    return clusters;
}

std::vector<Vec3> positionsOf(std::span<const Witness* const> cluster)
{
    std::vector<Vec3> positions;
    std::ranges::transform(cluster, std::back_inserter(positions), &Witness::position);
    return positions;
}

/// The timed door that was open on the way to the node, if the way leads straight on from that; or null.
const Part* doorBefore(const SurveyWorld& level, const Graph& graph, int node)
{
    const Window* const window = graph[node].parent != noNode ? graph[graph[node].parent].window.get() : nullptr;
    for (const Part* part : window != nullptr ? std::span(window->parts) : std::span<const Part* const>()) {
        if (part->kind == Part::Kind::Door && !part->firesWhenOpen && !level.isFloor(*part)) {
            return part;
        }
    }
    return nullptr;
}

/// Names a lift, a teleporter, a push or a door beside the nodes that worked at the start, and is off. Or empty.
std::string outageAt(const SurveyWorld& level, const Graph& graph, std::span<const int> nodes)
{
    for (const int node : nodes) {
        for (const int latch : graph[node].context) {
            const Part* const part = level.latches.partOf(latch);
            if (part != nullptr && part->kind != Part::Kind::Kill && level.latches.isPhysical(*part) &&
                part->startsOn && !graph[node].state->activity.isOn(*part)) {
                return disablingInWords(level, *part);
            }
        }
    }
    return {};
}

Claim claimOf(Claim::Kind kind, const Witness& witness)
{
    return {.kind = kind,
            .node = witness.node,
            .moves = witness.moves,
            .situation = witness.situation,
            .spawn = witness.spawn,
            .end = witness.position};
}

Suspicion holeAt(const ReachabilityGraph& reachability, const Witness& witness, const std::vector<Vec3>& rim)
{
    const SurveyWorld& level = *reachability.level;
    std::string message = level.player().flies() ? "the player can fly out of the world"
                          : witness.jumped || reachability.access[witness.node] == Access::ByJumping
                              ? "the player can jump out of the world"
                              : "the player can fall out of the world";
    if (const double span = largestComponent(horizontal(boundsAround(rim).size())); span > 6 * level.airCell) {
        message += ", anywhere along " + readable(span, 0) + " units";
    }
    return {{.kind = FindingKind::Hole, .position = witness.position, .message = message, .extent = rim},
            claimOf(Claim::Kind::LeavesWorld, witness)};
}

} // namespace

std::vector<Suspicion> findHoles(const ReachabilityGraph& reachability, std::span<const Witness> witnesses)
{
    const SurveyWorld& level = *reachability.level;
    constexpr std::size_t mostFallbacks = 3;
    const double near = 3 * level.airCell;
    // Falls from any height through the same spot of the plan are through the same hole.
    const Vec3 reach{near, level.player().flies() ? near : 4 * worldLimit, near};
    const AcceptedSpace accepted(level.map, FindingKind::Hole);
    std::vector<Suspicion> holes;
    for (const std::vector<const Witness*>& cluster : clustered(witnesses, Witness::Kind::Hole, reach)) {
        const std::vector<Vec3> rim = positionsOf(cluster);
        const auto plainest = std::ranges::min_element(
            cluster, {}, [&](const Witness* each) { return std::pair(each->spawn != level.start, each->jumped); });
        const Witness* shown = cluster[accepted.pointToShow(rim, plainest - cluster.begin())];
        // A fall is better evidence than a jump, as long as it too lies outside what is accepted.
        for (const Witness* each : cluster) {
            const double outside = accepted.distanceTo(each->position);
            if (shown != *plainest && !each->jumped && outside > 0 &&
                (shown->jumped || outside > accepted.distanceTo(shown->position))) {
                shown = each;
            }
        }
        holes.push_back(holeAt(reachability, *shown, rim));
        // One that is accepted must not stand in for one that is not.
        const bool isOpen = accepted.distanceTo(shown->position) > 0;
        std::vector<const Witness*> others = cluster;
        std::erase_if(others, [&](const Witness* each) {
            return each->node == shown->node || (isOpen && accepted.distanceTo(each->position) <= 0);
        });
        const std::size_t count = std::min(others.size(), mostFallbacks);
        for (std::size_t index = count; index > 0; --index) {
            holes.back().fallbacks.push_back(holeAt(reachability, *others[(index * others.size() - 1) / count], rim));
        }
    }
    return holes;
}

std::vector<Suspicion> findSnags(const ReachabilityGraph& reachability, std::span<const Witness> witnesses)
{
    const AcceptedSpace accepted(reachability.level->map, FindingKind::Snag);
    std::vector<Suspicion> snags;
    for (const std::vector<const Witness*>& cluster :
         clustered(witnesses, Witness::Kind::Snag, Vec3{reachability.level->cell})) {
        const Witness& first = *cluster[accepted.pointToShow(positionsOf(cluster), 0)];
        const std::string message =
            "a lip of " + readable(first.size, 1) +
            (reachability.level->map.patch(first.subject) != nullptr ? " on patch " : " on brush ") +
            std::to_string(first.subject) + " stops a slide along the " + (first.moves.size() > 1 ? "wall" : "floor");
        snags.push_back({{FindingKind::Snag, first.position, message, first.subject, {}, positionsOf(cluster)},
                         claimOf(Claim::Kind::EndsAt, first)});
    }
    return snags;
}

std::vector<Suspicion> findTrespasses(const ReachabilityGraph& reachability, std::span<const Witness> witnesses)
{
    const SurveyWorld& level = *reachability.level;
    std::map<Id, std::vector<const Witness*>> byLandmark;
    for (const Witness& witness : witnesses) {
        if (witness.kind == Witness::Kind::Landmark && !level.landmarks[witness.subject].isGoal) {
            byLandmark[witness.subject].push_back(&witness);
        }
    }
    const AcceptedSpace accepted(level.map, FindingKind::Forbidden);
    std::vector<Suspicion> trespasses;
    for (const auto& [index, touches] : byLandmark) {
        const Landmark& volume = level.landmarks[index];
        const std::vector<Vec3> places = positionsOf(touches);
        const Witness& first = *touches[accepted.pointToShow(places, 0)];
        const std::string message = "the player gets into " + level.nameOf(volume.entity);
        trespasses.push_back({{FindingKind::Forbidden, first.position, message, volume.entity, {}, places},
                              claimOf(Claim::Kind::Touches, first)});
        trespasses.back().claim.landmark = &volume;
    }
    return trespasses;
}

std::vector<Suspicion> findTraps(const ReachabilityGraph& reachability, const std::vector<bool>& safe)
{
    const SurveyWorld& level = *reachability.level;
    const Graph& graph = reachability.graph;
    Groups groups(safe.size());
    for (int node = 0; node < graph.size(); ++node) {
        if (safe[node]) {
            continue;
        }
        for (const Edge& edge : graph[node].edges) {
            if (!safe[edge.to] && (edge.isFromStart || graph[node].spawn != level.start)) {
                groups.join(node, edge.to);
            }
        }
        if (graph[node].key.stance == Stance::Dying) {
            continue;
        }
        // Pockets that lie side by side, as in one crevice, have one cause.
        reachability.index.forEachWithin(Bounds::around(graph[node].position, level.cell), [&](int other) {
            if (!safe[other] && graph[other].key.stance != Stance::Dying) {
                groups.join(node, other);
            }
        });
    }
    const auto canMove = [&](int node) {
        return graph[node].key.stance != Stance::Wedged && !graph[node].key.isHelpless();
    };
    const AcceptedSpace acceptedTraps(level.map, FindingKind::Trap);
    const AcceptedSpace acceptedWedges(level.map, FindingKind::Stuck);
    std::vector<Suspicion> traps;
    for (const auto& [leader, nodes] : groups.all()) {
        if (safe[leader]) {
            continue;
        }
        Finding finding{.kind = FindingKind::Trap,
                        .message = "the player can get here, but no way leads back to the start or on to a goal"};
        std::ranges::transform(nodes, std::back_inserter(finding.extent),
                               [&](int each) { return graph[each].position; });
        auto free = std::ranges::find_if(nodes, [&](int each) { return canMove(each) && !graph[each].window; });
        free = free != nodes.end() ? free : std::ranges::find_if(nodes, canMove);
        const bool isStuck = free == nodes.end();
        const int node = nodes[isStuck ? acceptedWedges.pointToShow(finding.extent, 0)
                                       : acceptedTraps.pointToShow(finding.extent, free - nodes.begin())];
        finding.position = graph[node].position;
        if (const Key& key = graph[node].key; key.stance == Stance::Tumbling) {
            finding.kind = FindingKind::Stuck;
            finding.subject = key.ground;
            finding.message = level.nameOf(key.ground) + " keeps the player in the air for ever, however it steers";
        } else if (key.stance == Stance::Dying) {
            finding.kind = FindingKind::Stuck;
            finding.subject = key.ground != noId ? key.ground : level.start;
            finding.message = level.nameOf(finding.subject) + " respawns the player where it dies again, for ever";
        } else if (isStuck) {
            finding.kind = FindingKind::Stuck;
            finding.message = level.fixedBody(true).fitsAt(finding.position)
                                  ? "the player is wedged here, with no ground to stand on"
                                  : "the player is put inside a solid here, and cannot move";
        } else if (key.opening == Key::pinned && !graph[node].stalled.empty()) {
            finding.message = level.nameOf(graph[node].stalled.front()) + " pins the player here, and waits for ever";
        } else if (const std::string outage = outageAt(level, graph, nodes); !outage.empty()) {
            finding.message += "; " + outage;
        } else if (const Part* const door = doorBefore(level, graph, leader)) {
            finding.message += " once " + level.nameOf(door->id) + " has shut";
        }
        traps.push_back({finding, {.kind = Claim::Kind::Strands, .node = node}});
    }
    return traps;
}

} // namespace brushwalk::surveying
