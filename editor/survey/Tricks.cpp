#include "editor/survey/Tricks.h"

namespace brushwalk::surveying {
namespace {

/// What a turn on the ground and another in the air make of the running speed.
constexpr double strafeGain = 1.5;

bool jumps(const Player& player)
{
    return !player.flies() && player.jumpHeight > 0;
}

bool strafes(const Player& player)
{
    return jumps(player) && player.steering == Steering::Quake && player.airAcceleration > 0 && player.airSpeed > 0;
}

/// A player who lands and jumps at once is faster than one who has little room for a run-up.
bool needsRunUp(const SurveyWorld& level)
{
    return jumps(level.player()) && level.runUp() > level.cell;
}

} // namespace

double trickGainOf(const SurveyWorld& level)
{
    return strafes(level.player()) ? strafeGain : (needsRunUp(level) ? 1 : 0);
}

double hasteOn(const SurveyWorld& level, const Vec3& from, const Bounds& to)
{
    Bounds way = to;
    way.include(from);
    std::vector<const Part*> near;
    level.entityGraph().findNear(way.grown(4 * level.cell), near);
    double haste = trickGainOf(level);
    for (const Part* part : near) {
        if (part->kind == Part::Kind::Push) {
            haste = std::max(haste,
                             glm::dot(part->velocity, directionOf(horizontal(to.center() - from))) / level.topSpeed());
        }
    }
    return haste;
}

std::string_view trickNameOf(const SurveyWorld& level)
{
    return strafes(level.player()) ? "A strafe jump" : "A chained jump";
}

std::vector<std::string> tricksNotTried(const SurveyWorld& level)
{
    if (strafes(level.player())) {
        return {"Strafe jumps at over one and a half times the running speed: this player can gain speed in the air."};
    }
    return {};
}

std::vector<std::pair<int, Move>> TrickJumps::takeDue(const Graph& graph, Flow& flow)
{
    SituationSets& sets = flow.sets();
    const TakeOffs edges(m_level, graph, 0, [](const Node&) { return true; });
    std::vector<std::pair<int, Move>> due;
    std::size_t index = 0;
    const auto aimAt = [&](const Bounds& positions, Flow::Set known) {
        const auto bringsNews = [&](int node) { return sets.subtract(flow.at(node), known) != SituationSets::none; };
        for (const TakeOffs::Jump& jump : edges.towards(positions, trickGainOf(m_level), bringsNews)) {
            if (m_taken.emplace(index, jump.from).second) {
                due.push_back({jump.from, {.kind = Move::Kind::Trick, .target = jump.target}});
            }
        }
        ++index;
    };
    const auto include = [&](Flow::Set& known, int node) {
        known = graph[node].window ? known : sets.unite(known, flow.at(node));
    };
    for (const Vec3& perch : m_features.perches) {
        Flow::Set known = SituationSets::none;
        for (int node = graph.findPlace(Key::standingAt(m_level, perch)); node != noNode; node = graph[node].twin) {
            include(known, node);
        }
        aimAt({perch, perch}, known);
    }
    const BoxIndex nodes = BoxIndex::ofPoints(graph.nodes(), &Node::position);
    for (const Lure& lure : luresOf(m_level)) {
        Flow::Set known = SituationSets::none;
        nodes.forEachWithin(lure.positions.grown(m_level.cell), [&](int node) { include(known, node); });
        aimAt(lure.positions, known);
    }
    return due;
}

} // namespace brushwalk::surveying
