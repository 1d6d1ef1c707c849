#include "editor/survey/LongShots.h"

#include "editor/survey/Aiming.h"
#include "runtime/sim/Usable.h"

namespace brushwalk::surveying {
namespace {

/// In cells: how far away a thing is looked for from every node, and not only from one in each block.
constexpr double peeringRange = 32;
constexpr std::size_t shotsAtOnce = 8;

bool canShootFrom(const Node& node)
{
    return !node.window && !node.key.isHelpless();
}

Task shotTask(const Graph& graph, int node, const Part& part, const Shot& shot)
{
    return {Task::Kind::Interact, {node, graph[node].situation}, {{Interaction::Kind::SetOff, &part, shot.move}}};
}

/// The groups go by their first node, since the numbers of sets depend on earlier surveys.
std::vector<std::vector<int>> groupedBySituations(const std::vector<bool>& isWanted, const Flow& flow)
{
    std::vector<std::vector<int>> groups;
    std::map<Flow::Set, std::size_t> indices;
    for (int node = 0; node < std::ssize(isWanted); ++node) {
        if (isWanted[node]) {
            const std::size_t index = indices.try_emplace(flow.at(node), groups.size()).first->second;
            groups.resize(indices.size());
            groups[index].push_back(node);
        }
    }
    return groups;
}

} // namespace

void LongShots::noteWorked(Id part, int rule, std::span<const Stir> stirs)
{
    Target& target = m_targets[part];
    target.rules.insert(rule);
    for (const Stir& stir : stirs) {
        if (stir.part->id != part && (!stir.lasts || m_level.isFloor(*stir.part)) &&
            m_level.latches.leadsTo(part, *stir.part)) {
            target.approaches.try_emplace(stir.part->id);
        }
    }
}

std::vector<Task> LongShots::takeDue(const Graph& graph, Flow& flow)
{
    std::vector<Task> tasks;
    std::vector<std::vector<int>> lookouts;
    for (const Part& part : m_level.entityGraph().parts()) {
        if (part.use != Part::Use::FromAfar || !m_level.latches.isRelevant(part)) {
            continue;
        }
        noteNewNodes(graph);
        if (m_targets[part.id].rules.empty()) {
            const std::size_t before = tasks.size();
            seek(graph, part, tasks);
            if (tasks.size() == before) {
                seekInFalls(graph, part, tasks);
            }
            continue;
        }
        for (const auto& [moved, search] : m_targets[part.id].approaches) {
            approach(graph, part, *m_level.entityGraph().partOf(moved), tasks);
        }
        if (lookouts.empty()) {
            lookouts = groupedBySituations(m_isLookout, flow);
        }
        for (const std::vector<int>& alike : lookouts) {
            revisit(graph, flow, part, alike, tasks);
        }
    }
    return tasks;
}

void LongShots::noteNewNodes(const Graph& graph)
{
    for (int index = static_cast<int>(m_isLookout.size()); index < graph.size(); ++index) {
        const Node& node = graph[index];
        const Site site = siteOf(m_level, node, noId);
        m_isLookout.push_back(canShootFrom(node) && m_blocks.insert(site).second);
        for (const Edge& edge : node.dropped != 0 ? std::span(node.edges) : std::span<const Edge>()) {
            if (edge.kind == Edge::Kind::Move && edge.move.isPlain() && edge.errand.empty() &&
                node.position.y - edge.end.y > 2 * m_level.cell && m_brinks.insert(site).second) {
                m_falls.push_back({index, edge.move, edge.end});
            }
        }
    }
}

void LongShots::seek(const Graph& graph, const Part& part, std::vector<Task>& tasks)
{
    const std::size_t most = tasks.size() + shotsAtOnce;
    for (int& next = m_targets[part.id].sought; next < graph.size() && tasks.size() < most; ++next) {
        const Node& node = graph[next];
        const double distance = glm::length(part.drawn.center() - node.position);
        const bool peers = distance < peeringRange * m_level.cell && canShootFrom(node);
        if (!peers && (!m_isLookout[next] || distance > longestShot)) {
            continue;
        }
        if (const std::optional<Shot> shot = shotFrom(m_level, node, part, true)) {
            tasks.push_back(shotTask(graph, next, part, *shot));
        }
    }
}

void LongShots::seekInFalls(const Graph& graph, const Part& part, std::vector<Task>& tasks)
{
    const std::size_t most = tasks.size() + shotsAtOnce;
    for (std::size_t& next = m_targets[part.id].soughtInFalls; next < m_falls.size() && tasks.size() < most; ++next) {
        const Fall& fall = m_falls[next];
        const Node& node = graph[fall.node];
        bool isInSight = false;
        for (Vec3 point = fall.end; !isInSight && point.y < node.position.y; point.y += m_level.cell / 2) {
            isInSight =
                glm::length(part.drawn.center() - point) < longestShot && aimAt(m_level, *node.state, point, part);
        }
        if (isInSight) {
            Task& task = tasks.emplace_back(Task{Task::Kind::Repeat, {fall.node, node.situation}});
            task.errand.move = fall.move;
            task.errand.move.presses = part.id;
        }
    }
}

/// Shoots from on top of the moved part, from all round it and, if it cannot be seen there, from as near as can be.
void LongShots::approach(const Graph& graph, const Part& part, const Part& moved, std::vector<Task>& tasks)
{
    Approach& search = m_targets[part.id].approaches[moved.id];
    const Bounds range = moved.track.rangeOf(moved.drawn);
    std::vector<std::pair<double, int>> byDistance;
    for (int& next = search.sought; next < graph.size(); ++next) {
        const Node& node = graph[next];
        const bool rides = node.key.ground == moved.id && canShootFrom(node);
        if ((rides || m_isLookout[next]) && glm::length(part.drawn.center() - node.position) < longestShot) {
            byDistance.emplace_back(rides ? -1 : distanceBetween(range, node.position), next);
        }
    }
    std::ranges::sort(byDistance);
    const std::size_t most = tasks.size() + shotsAtOnce;
    for (const auto& [distance, node] : byDistance) {
        if (tasks.size() == most || distance > std::max(search.nearest, 4 * m_level.cell)) {
            return;
        }
        if (const std::optional<Shot> shot = shotFrom(m_level, graph[node], part, false)) {
            tasks.push_back(shotTask(graph, node, part, *shot));
            search.nearest = std::min(search.nearest, distance);
        }
    }
}

/// The lookouts are all reached in the same situations.
void LongShots::revisit(const Graph& graph, Flow& flow, const Part& part, std::span<const int> lookouts,
                        std::vector<Task>& tasks)
{
    SituationSets& sets = flow.sets();
    Target& target = m_targets[part.id];
    const Flow::Set reached = flow.at(lookouts.front());
    const auto bringsNews = [&](int rule) {
        return sets.subtract(sets.after(reached, rule), reached) != SituationSets::none;
    };
    if (std::ranges::none_of(target.rules, bringsNews)) {
        return;
    }
    const std::size_t most = tasks.size() + shotsAtOnce;
    for (const int node : lookouts) {
        if (tasks.size() < most && glm::length(part.drawn.center() - graph[node].position) < longestShot &&
            target.revisited.insert(node).second) {
            if (const std::optional<Shot> shot = shotFrom(m_level, graph[node], part, false)) {
                tasks.push_back(shotTask(graph, node, part, *shot));
            }
        }
    }
}

} // namespace brushwalk::surveying
