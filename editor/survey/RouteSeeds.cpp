#include "editor/survey/RouteSeeds.h"

#include "runtime/review/ReplayVerdict.h"
#include "runtime/sim/Start.h"

namespace brushwalk::surveying {
namespace {

bool isUnderWay(const SurveyWorld& level, const Activity& activity)
{
    if (isAtRest(level, activity)) {
        return false;
    }
    const Settling settling = settle(level, activity);
    return !settling.stirs.empty() || !settling.acts.empty();
}

} // namespace

RouteSeeds::RouteSeeds(const SurveyWorld& level) : m_level(level), m_bot(level)
{
    for (std::size_t index = level.map.routes.size(); index > 0 && level.start != noId; --index) {
        const Result<Walk> route = parseWalk(level.map.routes[index - 1], {});
        const auto resets = [](const Walk::Stretch& each) { return each.input.reset; };
        if (route && route->startIn(level.map) == placementAt(*level.map.entity(level.start)) && !usesNoClip(*route) &&
            std::ranges::none_of(route->inputs, resets)) {
            m_routes.push_back(index - 1);
        }
    }
}

int RouteSeeds::knownNode(const Graph& graph, const Flow& flow, const Situation& situation) const
{
    const Key own = Key::of(m_bot);
    const Vec3 middle = m_level.player().box().center();
    // A player on the run is in cells in which the bot never stops.
    for (const int x : {0, -1, 1}) {
        for (const int z : {0, -1, 1}) {
            for (const int y : {0, -1, 1, -2, 2}) {
                Key key = own;
                key.cell += glm::ivec3{x, y, z};
                for (int node = graph.findPlace(key); node != noNode; node = graph[node].twin) {
                    if (flow.sets().contains(flow.at(node), situation) &&
                        !m_bot.simulation()
                             .body()
                             .world()
                             .sweep({m_bot.state().position + middle,
                                     graph[node].position + middle,
                                     {},
                                     m_bot.simulation().body().filter()},
                                    m_bot.simulation().body().poses())
                             .hit) {
                        return node;
                    }
                }
            }
        }
    }
    return noNode;
}

std::optional<std::pair<int, Arrival>> RouteSeeds::next(const Graph& graph, const Flow& flow,
                                                        const LatchExamples& examples)
{
    for (; !m_routes.empty(); m_routes.pop_back(), m_done = 0) {
        Replay replay(parseWalk(m_level.map.routes[m_routes.back()], {}).value());
        m_bot.restart(placementAt(*m_level.map.entity(m_level.start)));
        m_bot.forgetTrail();
        Departure known;
        SharedSituation situation = graph[0].situation;
        while (!replay.finished() && !m_bot.trail().cheats) {
            m_bot.play(replay.nextInput());
            replay.observe(m_bot.simulation());
            if (!m_bot.simulation().logic().empty() || !m_bot.simulation().events().empty()) {
                situation = std::make_shared<const Situation>(
                    m_level.latches.situationOf(settle(m_level, m_bot.state().activity).activity));
            }
            const Motion motion = m_bot.state().motion;
            if (((motion == Motion::Jumping || motion == Motion::Falling) || m_bot.groundPart() != nullptr) &&
                !replay.finished()) {
                continue;
            }
            if (const int node = knownNode(graph, flow, *situation); node != noNode) {
                // A player who is here has no door still open for the rest of the route, nor any firing to come.
                if (known.node == noNode || !isUnderWay(m_level, m_bot.state().activity)) {
                    known = {node, situation};
                    m_bot.forgetTrail();
                }
                continue;
            }
            const std::int64_t tick = m_bot.state().tick;
            if (known.node == noNode || tick <= m_done) {
                continue;
            }
            m_done = tick;
            const State underWay = m_bot.state();
            if (m_bot.perform({}).survives()) {
                const Move prefix{.kind = Move::Kind::Route,
                                  .delay = static_cast<int>(tick),
                                  .part = static_cast<Id>(m_routes.back())};
                Arrival arrival = Traveller(m_bot, graph, examples, known).arrive(prefix);
                arrival.edge.kind = Edge::Kind::Route;
                arrival.edge.jumped = true;
                const bool isKnown =
                    arrival.edge.to != noNode && flow.sets().contains(flow.at(arrival.edge.to), *arrival.after);
                if (arrival.leadsSomewhere && !isKnown) {
                    return std::pair(known.node, std::move(arrival));
                }
            }
            m_bot.restore(underWay);
        }
    }
    return std::nullopt;
}

} // namespace brushwalk::surveying
