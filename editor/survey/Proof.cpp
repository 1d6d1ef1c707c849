#include "editor/survey/Proof.h"

#include "editor/survey/Follow.h"
#include "runtime/sim/Replay.h"
#include "runtime/sim/Start.h"

namespace brushwalk::surveying {
namespace {

std::vector<Move> movesTo(const Graph& graph, int node)
{
    std::vector<Move> moves;
    for (; node != noNode; node = graph[node].parent) {
        moves.insert(moves.end(), graph[node].via.rbegin(), graph[node].via.rend());
    }
    std::ranges::reverse(moves);
    return moves;
}

/// Starts at the spawn's name where that is unique, so that the walk follows a spawn that is moved.
Walk walkFrom(const Map& map, const Entity& spawn)
{
    const Result<Placement> named = findSpawn(map, spawn.name);
    return named && *named == placementAt(spawn) ? Walk{.spawn = spawn.name} : Walk{.start = placementAt(spawn)};
}

/// The survey stops in every cell. This is the same way without the stops, if it can be found.
std::optional<std::vector<Move>> smoothed(Bot& bot, const Placement& start, std::span<const Move> moves)
{
    std::vector<Leg> legs;
    bot.restart(start);
    for (const Move& move : moves) {
        const Vec3 from = bot.state().position;
        bot.perform(move);
        legs.push_back({move, from, bot.state().position});
    }
    std::vector<Move> made;
    bot.restart(start);
    return follow(bot, legs, made) == legs.size() ? std::optional(made) : std::nullopt;
}

/// The walk up to the tick on which the claim shows, expecting to get there.
std::optional<Walk> replayed(const SurveyWorld& level, const Walk& walk, const Claim& claim)
{
    const Result<Walk> read = parseWalk(writeWalk(walk), "proof");
    const Result<Placement> start = walk.startIn(level.map);
    if (!read || !start) {
        return std::nullopt;
    }
    Simulation simulation = level.simulation;
    simulation.restart(*start);
    const State& state = simulation.state();
    Walk shown{.start = walk.start, .spawn = walk.spawn};
    for (Replay replay(*read); !replay.finished();) {
        const Vec3 before = state.position;
        shown.append(replay.advance(simulation));
        const Vec3 from = std::ranges::any_of(simulation.events(), &Event::movesPlayer) ? state.position : before;
        const bool fellOut = std::ranges::count(simulation.events(), Event::Kind::FellOut, &Event::kind) > 0;
        const bool shows = claim.kind == Claim::Kind::LeavesWorld ? fellOut || level.isOutside(state.position)
                           : claim.kind == Claim::Kind::Touches
                               ? claim.landmark->isTouched(simulation.body(), from, state.position)
                               : replay.finished() && glm::length(state.position - claim.end) < 1;
        if (shows) {
            const Vec3 there = glm::round(fellOut ? before : state.position) + 0.0;
            shown.expectations.push_back({.box = Bounds::around(there, 4)});
            return shown;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Walk> prove(const ReachabilityGraph& reachability, const Claim& claim)
{
    const SurveyWorld& level = *reachability.level;
    const Entity& spawn = *level.map.entity(reachability.graph[claim.node].spawn);
    Bot bot(level);
    const auto attempt = [&](std::vector<Move> moves) {
        Walk walk = walkFrom(level.map, spawn);
        moves.insert(moves.end(), claim.moves.begin(), claim.moves.end());
        bot.restart(placementAt(spawn));
        bot.recordInto(&walk);
        for (const Move& move : moves) {
            bot.perform(move);
        }
        bot.recordInto(nullptr);
        return replayed(level, walk, claim);
    };
    const std::vector<Move> exact = movesTo(reachability.graph, claim.node);
    const std::optional<std::vector<Move>> smooth =
        claim.needsSameState ? std::nullopt : smoothed(bot, placementAt(spawn), exact);
    std::optional<Walk> walk = smooth ? attempt(*smooth) : std::nullopt;
    walk = walk ? walk : attempt(exact);
    return walk ? std::optional(recordOn(level.map, level.world, std::move(*walk)).value()) : std::nullopt;
}

} // namespace brushwalk::surveying
