#include "editor/survey/Graph.h"

#include "editor/analysis/Digraph.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

glm::ivec3 cellAt(const Vec3& position, const Vec3& size)
{
    return glm::floor((position + offGrid) / size);
}

/// A door's phase or, for a runner, the way that it is going.
int phaseOf(const Part& part, const State& state)
{
    const PartState doing = state.activity.stateOf(part);
    if (part.kind == Part::Kind::Door || doing.phase != PartState::Phase::Usual) {
        return static_cast<int>(doing.phase);
    }
    const double time = state.activity.timeOf(part);
    const Vec3 middle = part.drawn.center();
    const Vec3 way =
        part.track.poseAt(time + (doing.mirrored ? -1 : 1)).apply(middle) - part.track.poseAt(time).apply(middle);
    const int axis = dominantAxis(way);
    return directionOf(way) == Vec3{0} ? 0 : 16 + 2 * axis + (way[axis] > 0 ? 1 : 0);
}

bool isPinned(const Bot& bot)
{
    const SurveyWorld& level = bot.level();
    return std::ranges::any_of(bot.simulation().impacts(), [&](const Impact& impact) {
        return impact.response == Response::Blocked &&
               level.latches.canPin(*level.entityGraph().partOf(impact.trace.entity));
    });
}

/// A step on about one level, or a stroke through water.
bool isReversible(const SurveyWorld& level, const Node& from, const Edge& edge, const Node& to)
{
    const bool swims = from.key.stance == Stance::Swimming && to.key.stance == Stance::Swimming;
    return edge.kind == Edge::Kind::Move && edge.move.isPlain() &&
           planDistance(from.position, to.position) <= 2 * level.wideCell() &&
           (swims || std::abs(from.position.y - to.position.y) <= level.player().stepHeight);
}

/// An edge between windows may lead back in time. That gives nothing new to a player who could have been quicker.
bool standsFor(const SurveyWorld& level, const Window& known, const Window& arrived)
{
    if (!std::ranges::includes(known.detours, arrived.detours)) {
        return false;
    }
    constexpr double furthest = 8;
    const Vec3 way = known.origin - arrived.origin;
    const Vec3 middle = level.fixedBody(true).box().center();
    return !arrived.isLaterThan(known) || way == Vec3{0} ||
           (std::abs(way.y) <= level.player().stepHeight && glm::length(way) <= furthest * level.cell &&
            !level.fixedRay(arrived.origin + middle, known.origin + middle).hit);
}

/// Whether two positions on the runner, as it is drawn, are at about one height and with no wall between them.
bool areOnOneDeck(const SurveyWorld& level, const Part& runner, const Vec3& one, const Vec3& other)
{
    const Player& player = level.player();
    const auto deckOf = [&](const Vec3& spot) {
        return std::llround((runner.drawn.max.y - spot.y - player.box().min.y) / level.cell);
    };
    const Vec3 aside = directionOf(glm::cross(other - one, worldUp)) * level.cell;
    // A post or a low rail is no wall.
    const auto isWalledOff = [&](double side) {
        const Vec3 shift = aside * side + worldUp * (player.box().min.y + player.ledgeHeight() + 1);
        const Trace way = level.sweepAgainst(runner, {one + shift, other + shift});
        return way.hit && !way.startSolid;
    };
    return deckOf(one) == deckOf(other) && !std::ranges::all_of(std::array{0.0, 1.0, -1.0}, isWalledOff);
}

} // namespace

Vec3 spotOn(const Part& mover, const State& state)
{
    return state.activity.poseOf(mover).pose.undo(state.position);
}

Vec3 strideToNextCell(const Vec3& position, const Vec3& steps, double size)
{
    const Vec3 low = (Vec3(cellAt(position, Vec3{size})) + steps) * size - offGrid;
    const double margin = size / 16;
    return (glm::clamp(position + steps * size, low + margin, low + size - margin) - position) * glm::abs(steps);
}

Key Key::standingAt(const SurveyWorld& level, const Vec3& position)
{
    // A few units of height decide what a jump can reach.
    const Vec3 size{level.cell, level.cell / 4, level.cell};
    const Bounds* const square = level.clearings.at(position);
    return square != nullptr ? Key{.cell = cellAt(square->center(), size), .opening = clearing}
                             : Key{cellAt(position, size)};
}

Key Key::afloatAt(const SurveyWorld& level, const Vec3& position, Stance stance)
{
    // A swimmer is not led to every opening as a flier is, so it keeps to narrow cells along walls and ceilings.
    const Body body(level.world, level.player());
    Sweep around = body.query(position, Vec3{0});
    around.box = around.box.grown(level.cell);
    around.box.max.y -= level.cell / 2;
    around.box.min.y = body.box().min.y + level.cell / 2;
    const bool isWide = stance == Stance::Flying ? level.airCell > level.cell : !level.world.sweep(around).hit;
    return {cellAt(position, Vec3{isWide ? level.wideCell() : level.cell}), stance, isWide};
}

Key Key::of(const Bot& bot)
{
    const SurveyWorld& level = bot.level();
    const State& state = bot.state();
    const glm::ivec3 cube = cellAt(state.position, Vec3{level.cell});
    switch (state.trapped ? Motion::Falling : state.motion) {
    case Motion::Standing:
        break;
    case Motion::Swimming:
        return afloatAt(level, state.position, Stance::Swimming);
    case Motion::Climbing:
        return {cube, Stance::Climbing};
    case Motion::Flying:
        return afloatAt(level, state.position, Stance::Flying);
    default:
        return {cube, Stance::Wedged};
    }
    const Part* const ground = bot.groundPart();
    if (ground == nullptr) {
        Key key = standingAt(level, state.position);
        key.opening = isPinned(bot) ? pinned : key.opening;
        return key;
    }
    const PartState::Phase phase = state.activity.stateOf(*ground).phase;
    const bool isWide =
        ground->kind == Part::Kind::Runner || phase == PartState::Phase::Opening || phase == PartState::Phase::Closing;
    return {.cell = isWide ? cellAt(state.position, Vec3{level.wideCell()}) : cube,
            .isWide = isWide,
            .phase = static_cast<std::uint8_t>(phaseOf(*ground, state)),
            .ground = ground->id};
}

std::size_t KeyHash::operator()(const Key& key) const
{
    std::size_t hash = static_cast<std::size_t>(key.stance) << 9 | (key.isWide ? 256U : 0U) | key.phase;
    for (const Id value : {Id{key.cell.x}, Id{key.cell.y}, Id{key.cell.z}, Id{key.opening}, key.ground}) {
        hash = (hash ^ static_cast<std::size_t>(value)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

bool Graph::lasts(int place) const
{
    while (place != noNode && (*this)[place].window) {
        place = (*this)[place].twin;
    }
    return place != noNode;
}

int Graph::findPlace(const Key& key) const
{
    const auto found = m_store->byPlace.find(key.place());
    return found == m_store->byPlace.end() ? noNode : found->second;
}

Graph Graph::copy() const
{
    Graph made(rules());
    made.m_store->nodes = m_store->nodes;
    made.m_spots = m_spots;
    made.m_links = m_links;
    made.m_store->strides = m_store->strides;
    made.m_store->byPlace = m_store->byPlace;
    return made;
}

int Graph::find(const Key& key) const
{
    int node = findPlace(key);
    while (node != noNode && (*this)[node].key.context != key.context) {
        node = (*this)[node].twin;
    }
    return node;
}

Key Graph::resolved(const SurveyWorld& level, Key key, const Vec3& position, const Activity& activity,
                    const Window* window) const
{
    const int holder = key.isWide && key.ground == noId ? find(key) : noNode;
    if (holder != noNode &&
        Body(level.world, level.player()).sweep(position, (*this)[holder].position - position).hit) {
        key.cell = cellAt(position, Vec3{level.cell});
        key.isWide = false;
    }
    const Part* const ground = key.isWide ? level.entityGraph().partOf(key.ground) : nullptr;
    const bool rides = ground != nullptr && ground->kind == Part::Kind::Runner;
    const auto differs = [&](int known) {
        return known != noNode && ((window != nullptr && !standsFor(level, *(*this)[known].window, *window)) ||
                                   (rides && !areOnOneDeck(level, *ground, spotOn(*ground, *(*this)[known].state),
                                                           activity.poseOf(*ground).pose.undo(position))));
    };
    // A thin, slanted wall fits into a cell between two round bodies.
    const bool isRound = key.stance == Stance::Flying && !key.isWide;
    const auto isWalledOff = [&](int known) {
        return isRound && known != noNode && level.fixedRay(position, positionOf(known)).hit;
    };
    while ((window != nullptr || rides || isRound) && (differs(find(key)) || isWalledOff(find(key)))) {
        ++key.context;
    }
    return key;
}

double Graph::costOf(const SurveyWorld& level, int from, const Edge& edge) const
{
    // A long move may be a teleport, and one that is not plain takes its time.
    const double length = glm::length(positionOf(edge.to) - positionOf(from));
    // A swimmer is slow to stop for one, and to get going again.
    const double stop = ((*this)[from].key.stance == Stance::Swimming ? 8 : 2) * level.cell;
    return (edge.errand.empty() ? std::min(length, 8 * level.cell) : length) + (edge.move.isPlain() ? 1 : stop);
}

void Graph::addEdge(const SurveyWorld& level, int from, const Edge& edge)
{
    std::pmr::vector<Edge>& edges = (*this)[from].edges;
    if ((edge.kind == Edge::Kind::Move || edge.kind == Edge::Kind::Respawn) && edge.move.kind != Move::Kind::Wait &&
        edge.errand.empty() && placeOf(edge.to) != placeOf(from)) {
        std::pmr::vector<Stride>& strides = m_store->strides[placeOf(from)];
        strides.reserve(8);
        strides.push_back(
            {from, static_cast<int>(edges.size()), placeOf(edge.to), static_cast<float>(costOf(level, from, edge))});
    }
    edges.push_back(edge);
    m_links.push_back({from, edge.to, edge.rule, edge.dies()});
}

int Graph::add(Node node)
{
    const auto [first, isNew] = m_store->byPlace.try_emplace(node.key.place(), size());
    m_store->strides.emplace_back();
    m_spots.push_back({node.position, first->second, node.key.opening == Key::clearing, node.window != nullptr});
    if (!isNew) {
        node.twin = std::exchange((*this)[first->second].twin, size());
    }
    m_store->nodes.push_back(std::move(node));
    return size() - 1;
}

std::vector<bool> Graph::reachedWithoutJumping(const SurveyWorld& level) const
{
    std::vector<Digraph::Arc> arcs;
    std::vector<bool> isSpawn;
    for (int node = 0; node < size(); ++node) {
        isSpawn.push_back((*this)[node].isSpawn);
        for (const Edge& edge : (*this)[node].edges) {
            if (!edge.jumped && !edge.dies()) {
                arcs.emplace_back(node, edge.to);
            }
            // A jump may land in a cell that no step happened to end in.
            if (isReversible(level, (*this)[node], edge, (*this)[edge.to])) {
                arcs.emplace_back(edge.to, node);
            }
        }
    }
    return Digraph(size(), arcs).spread(std::move(isSpawn));
}

std::vector<bool> Graph::leadingToSpawn() const
{
    return leadingTo([this](int node) { return (*this)[node].isSpawn; });
}

std::vector<bool> Graph::leadingTo(const std::function<bool(int node)>& isWanted) const
{
    std::vector<Digraph::Arc> arcs;
    arcs.reserve(m_links.size());
    for (const Link& link : m_links) {
        arcs.emplace_back(link.dies ? link.from : link.to, link.from);
    }
    std::vector<bool> isEnd(size());
    for (int node = 0; node < size(); ++node) {
        isEnd[node] = isWanted(node);
    }
    return Digraph(size(), arcs).spread(std::move(isEnd));
}

} // namespace brushwalk::surveying
