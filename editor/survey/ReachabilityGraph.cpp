#include "editor/survey/ReachabilityGraph.h"

#include "editor/survey/Itinerary.h"

namespace brushwalk::surveying {
namespace {

/// In cells. Beside a wall, the floor's own cell may have no room for the body.
constexpr double floorReach = 1.6;

} // namespace

std::unique_ptr<Flow> flowThrough(const Graph& graph, const Root& root, std::span<const Root> seeds,
                                  std::optional<SituationSets> known, const std::function<bool(const Edge&)>& isOpen)
{
    auto flow = std::make_unique<Flow>(graph.rules(), std::move(known));
    for (int node = 0; node < graph.size(); ++node) {
        for (const Edge& edge : graph[node].edges) {
            if (isOpen(edge)) {
                flow->addArc(node, edge.to, edge.rule);
            }
        }
    }
    flow->addRoot(root.node, *root.situation);
    for (const Root& seed : seeds) {
        flow->addRoot(seed.node, *seed.situation);
    }
    flow->spread(graph.size());
    return flow;
}

ReachabilityGraph::ReachabilityGraph(std::shared_ptr<const SurveyWorld> surveyed, Exploration& explored)
    : level(std::move(surveyed)), graph(std::move(explored.graph)), roots(explored.roots), seeds(explored.seeds),
      provable(roots.contains(level->start) ? flowFrom(level->start, false, {}, std::move(explored.sets)) : nullptr),
      index(BoxIndex::ofPoints(graph.nodes(), &Node::position))
{
    const std::vector<bool> onFoot = graph.reachedWithoutJumping(*level);
    const std::vector<bool> returns = graph.leadingToSpawn();
    access.reserve(onFoot.size());
    for (int node = 0; node < graph.size(); ++node) {
        access.push_back(!returns[node] ? Access::OneWay : (onFoot[node] ? Access::OnFoot : Access::ByJumping));
    }
}

std::unique_ptr<Flow> ReachabilityGraph::flowFrom(Id spawn, bool assumesRoutes, const std::set<const Edge*>& banned,
                                                  std::optional<SituationSets> known) const
{
    const bool isStart = spawn == level->start;
    return flowThrough(graph, roots.at(spawn), isStart ? std::span(seeds) : std::span<const Root>(), std::move(known),
                       [&](const Edge& edge) {
                           return (edge.isOpenFrom(isStart) || (assumesRoutes && edge.kind == Edge::Kind::Route)) &&
                                  !banned.contains(&edge);
                       });
}

std::unique_ptr<Flow> ReachabilityGraph::flowWithRoutes() const
{
    const auto isRoute = [](const Root& seed) { return seed.moves.front().kind == Move::Kind::Route; };
    return std::ranges::any_of(seeds, isRoute) ? flowFrom(level->start, true) : nullptr;
}

const Itineraries& ReachabilityGraph::itinerariesFrom(Id spawn) const
{
    const std::scoped_lock lock(m_lock);
    std::shared_ptr<const Itineraries>& known = m_itineraries[spawn];
    known = known ? known : std::make_shared<const Itineraries>(*this, spawn);
    return *known;
}

std::vector<int> ReachabilityGraph::nodesNear(const Bounds& floor) const
{
    const double reach = floorReach * level->wideCell();
    const Bounds positions = floor.moved(-worldUp * level->player().box().min.y);
    std::vector<int> nodes = index.within(positions.grown(Vec3{reach, reach + level->player().stepHeight, reach}));
    for (const int square : level->clearings.within(positions)) {
        if (const int node = graph.findPlace(Key::standingAt(*level, level->clearings.squares()[square].center()));
            node != noNode) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

int ReachabilityGraph::nodeReaching(const Vec3& point, double slope, std::span<const int> near) const
{
    const Bounds box = level->player().box();
    if (const Key key = Key::standingAt(*level, point - worldUp * box.min.y); key.opening == Key::clearing) {
        return graph.findPlace(key);
    }
    std::vector<std::pair<double, int>> candidates;
    for (const int node : near) {
        const Node& place = graph[node];
        const double reach =
            floorReach * (place.key.isWide && place.key.ground == noId ? level->wideCell() : level->airCell);
        const double distance = planDistance(place.position + box.center(), point);
        if (distance > reach || place.key.stance == Stance::Wedged || place.key.stance == Stance::Climbing ||
            place.key.isHelpless()) {
            continue;
        }
        const double above = place.position.y + box.min.y - point.y;
        const double slack = level->player().stepHeight + 1 + slope * (distance + level->cell);
        if (above >= -slack && above <= (place.key.stance == Stance::Standing ? slack : reach)) {
            // A node that stands for a gap or a wait says less about the floor than an ordinary one.
            const bool isSpecial = place.key.opening >= 0 || place.window || place.key.ground != noId;
            candidates.emplace_back(distance + 2 * std::abs(above) + (isSpecial ? reach : 0), node);
        }
    }
    std::ranges::sort(candidates);
    const double lift = 0.9 * level->leastHeight();
    for (const auto& [distance, node] : candidates) {
        const Vec3 from = graph[node].position + horizontal(box.center()) + worldUp * (box.min.y + lift);
        if (!level->fixedRay(from, point + worldUp * lift).hit) {
            return node;
        }
    }
    return noNode;
}

} // namespace brushwalk::surveying
