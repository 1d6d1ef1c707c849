#include "editor/survey/Cornering.h"

namespace brushwalk::surveying {
namespace {

/// The move or a pass in its place, whichever gets to the end of the next one soonest.
Move quickestBefore(Bot& bot, const Move& move, const Move& next)
{
    const State before = bot.state();
    const auto arrivalAfter = [&](const Move& first) {
        const bool arrives =
            bot.perform(first).end == Outcome::End::Arrived && bot.perform(next).end == Outcome::End::Arrived;
        const std::int64_t tick = arrives ? bot.state().tick : std::numeric_limits<std::int64_t>::max();
        bot.restore(before);
        return tick;
    };
    Move quickest = move;
    std::int64_t soonest = arrivalAfter(move);
    for (const double cells : {0.125, 0.5, 1.0, 2.0, 3.0, 5.0, 8.0}) {
        const Move pass{.kind = Move::Kind::Pass,
                        .target = move.target,
                        .hurry = true,
                        .takeOff = static_cast<float>(cells * bot.level().cell)};
        if (const std::int64_t tick = arrivalAfter(pass); tick < soonest) {
            soonest = tick;
            quickest = pass;
        }
    }
    return quickest;
}

/// From each point to the furthest that is in sight, with points put in between. The last stays.
std::vector<Vec3> straightened(const SurveyWorld& level, std::span<const Vec3> corners)
{
    const Body body = level.fixedBody();
    std::vector<Vec3> points{corners.front()};
    std::vector<std::size_t> ends;
    for (std::size_t index = 1; index < corners.size(); ++index) {
        const int pieces = static_cast<int>(2 * glm::length(corners[index] - corners[index - 1]) / level.cell) + 1;
        for (int piece = 1; piece <= pieces; ++piece) {
            points.push_back(glm::mix(corners[index - 1], corners[index], static_cast<double>(piece) / pieces));
        }
        ends.resize(points.size() - 1, points.size() - 1);
    }
    std::vector<Vec3> kept{points.front()};
    for (std::size_t from = 0; from + 1 < points.size(); kept.push_back(points[from])) {
        const auto isInSight = [&, start = points[from]](const Vec3& point) {
            return !body.trace(body.query(start, point - start, 1)).hit;
        };
        for (from = ends[from]; from + 1 < points.size() && isInSight(points[from + 1]);) {
            ++from;
        }
    }
    return kept;
}

/// With each run of plain moves pulled taut round what is fixed.
std::vector<Move> pulledTaut(Bot& bot, std::span<const Move> moves)
{
    constexpr int pulls = 4;
    std::vector<Move> taut;
    for (auto move = moves.begin(); move != moves.end();) {
        std::vector<Vec3> corners{bot.state().position};
        // One that ends elsewhere has met a teleporter or a push.
        for (; move != moves.end() && bot.perform(*move).end == Outcome::End::Arrived && move->isPlain() &&
               !bot.outcome().teleported;
             ++move) {
            corners.push_back(move->target);
        }
        for (int pull = 0; pull < pulls; ++pull) {
            corners = straightened(bot.level(), corners);
            std::ranges::reverse(corners);
        }
        std::transform(corners.begin() + 1, corners.end(), std::back_inserter(taut), [](const Vec3& corner) {
            return Move{.kind = Move::Kind::Go, .target = corner, .hurry = true};
        });
        if (move != moves.end()) {
            taut.push_back(*move++);
        }
    }
    return taut;
}

/// Makes the moves, with a pass wherever that is quicker. False if the body does not survive them.
bool flyFluently(Bot& bot, std::span<Move> moves)
{
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (index + 1 < moves.size() && moves[index].isPlain() && moves[index + 1].isPlain()) {
            moves[index] = quickestBefore(bot, moves[index], moves[index + 1]);
        }
        if (!bot.perform(moves[index]).survives()) {
            return false;
        }
    }
    return true;
}

} // namespace

std::vector<Move> withCornersRounded(Bot& bot, const State& start, std::vector<Move> moves)
{
    State end = bot.state();
    bot.restore(start);
    // A taut way may cut through what is not fixed, and then only its corners are rounded.
    for (std::vector<Move> other : {pulledTaut(bot, moves), moves}) {
        bot.restore(start);
        if (flyFluently(bot, other) && bot.state().tick < end.tick &&
            glm::length(bot.state().position - end.position) < 1) {
            end = bot.state();
            moves = std::move(other);
        }
    }
    bot.restore(end);
    return moves;
}

} // namespace brushwalk::surveying
