#include "editor/survey/Tricks.h"

namespace brushwalk::surveying {
namespace {

/// What a turn on the ground and another in the air make of the running speed.
constexpr double strafeGain = 1.5;
/// How much quicker a player is who never stops between two moves, as the bot does.
constexpr double fluency = 1.25;
constexpr double longestRunway = 8192;

bool jumps(const Player& player)
{
    return !player.flies() && player.jumpHeight > 0;
}

bool strafes(const Player& player)
{
    return jumps(player) && player.steering == Steering::Quake && player.airAcceleration > 0 && player.airSpeed > 0;
}

/// How many times the running speed perfect strafe jumps build up over this length.
double gainOver(const SurveyWorld& level, double length)
{
    // Each tick in the air adds the same amount to the square of the speed.
    const Player& player = level.player();
    const double push = std::min(player.airSpeed, player.airAcceleration * level.topSpeed() * secondsPerTick);
    const double growth = push * (2 * player.airSpeed - push) * ticksPerSecond;
    return std::cbrt(1 + 1.5 * growth * length / std::pow(std::max(level.topSpeed(), 1.0), 3));
}

/// The longest straight stretch of floor that ends at the position.
double runwayTo(const SurveyWorld& level, const Vec3& position)
{
    constexpr int directions = 8;
    const Body body = level.fixedBody();
    const double step = level.player().stepHeight;
    const double stride = 4 * level.cell;
    double longest = 0;
    for (int direction = 0; direction < directions; ++direction) {
        const Vec3 back = Orientation::fromAngles(360.0 * direction / directions).forward * stride;
        double length = 0;
        for (Vec3 at = position + worldUp * step; length < longestRunway && !body.sweep(at, back).hit;
             length += stride) {
            const std::optional<Trace> ground = body.groundBelow(at + back, step + level.player().jumpHeight);
            if (!ground) {
                break;
            }
            at = ground->impact + worldUp * step;
        }
        longest = std::max(longest, length);
    }
    return longest;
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

double trickGainAt(const SurveyWorld& level, const Vec3& position)
{
    return std::max(trickGainOf(level), strafes(level.player()) ? gainOver(level, runwayTo(level, position)) : 0);
}

double hasteOn(const SurveyWorld& level, const Vec3& from, const Bounds& to)
{
    if (level.player().body == BodyKind::Ship) {
        // The bot sets off from rest, where a player may come at full speed.
        const double lost = level.topSpeed() * level.topSpeed() / std::max(level.player().thrust, 1.0);
        return fluency + lost / std::max(distanceBetween(to, from), lost);
    }
    if (!strafes(level.player())) {
        return fluency;
    }
    Bounds way = to;
    way.include(from);
    std::vector<const Part*> near;
    level.entityGraph().findNear(way.grown(4 * level.cell), near);
    // The speed that is reached halfway is a little above the mean.
    const double halfway = distanceBetween(to, from) / 2;
    double haste = std::max(strafeGain, gainOver(level, halfway));
    for (const Part* part : near) {
        if (part->kind == Part::Kind::Push) {
            haste = std::max(haste,
                             glm::dot(part->velocity, directionOf(horizontal(to.center() - from))) / level.topSpeed());
        }
    }
    return haste;
}

std::string_view trickNameOf(const SurveyWorld& level, bool isJump)
{
    return strafes(level.player()) ? "A strafe jump" : (isJump ? "A chained jump" : "A quicker run");
}

std::vector<std::string> tricksNotTried(const SurveyWorld& level)
{
    if (strafes(level.player())) {
        return {"Strafe jumps with more speed than a straight run-up gives: this player can gain speed in the air."};
    }
    return {};
}

std::vector<std::pair<int, Move>> TrickJumps::takeDue(const Graph& graph, Flow& flow)
{
    SituationSets& sets = flow.sets();
    const TakeOffs edges(m_level, graph, 0, [](int) { return true; });
    // Few edges have a long run-up, and only those are looked for from further away.
    double mostGain = 0;
    const TakeOffs runways(m_level, graph, 0, [&](int node) {
        const auto [known, isNew] = m_gains.try_emplace(graph.placeOf(node));
        known->second = isNew ? trickGainAt(m_level, graph[node].position) : known->second;
        mostGain = std::max(mostGain, known->second);
        return known->second > trickGainOf(m_level);
    });
    std::vector<std::pair<int, Move>> due;
    std::size_t index = 0;
    const auto aimAt = [&](const Bounds& positions, Flow::Set known) {
        const auto bringsNews = [&](int node) { return sets.subtract(flow.at(node), known) != SituationSets::none; };
        const auto isFastEnough = [&](int node) {
            const Vec3 way = glm::clamp(graph[node].position, positions.min, positions.max) - graph[node].position;
            return glm::length(horizontal(way)) <=
                       m_gains.at(graph.placeOf(node)) * m_level.jumpRange(way.y) + 2 * m_level.cell &&
                   bringsNews(node);
        };
        std::vector<TakeOffs::Jump> jumps = edges.towards(positions, trickGainOf(m_level), bringsNews);
        std::ranges::copy(runways.towards(positions, mostGain, isFastEnough), std::back_inserter(jumps));
        for (const TakeOffs::Jump& jump : jumps) {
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
