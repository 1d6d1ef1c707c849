#include "editor/survey/Bot.h"

#include "editor/survey/InputSolver.h"
#include "editor/survey/SteppingStones.h"

// How the Bot gets over stepping stones.
namespace brushwalk::surveying {
namespace {

/// If it goes on as it does.
Bounds boxAfter(const Activity& activity, const Part& mover, double ticks)
{
    const PartState doing = activity.stateOf(mover);
    return mover.track.poseAt(doing.timeAfter(mover, activity.tick, static_cast<int>(ticks))).apply(mover.drawn);
}

} // namespace

/// What the body would land on if it set off now; empty if that is out of reach.
std::optional<Vec3> Bot::footingAhead(const Part& stone) const
{
    const Vec3& position = state().position;
    const Activity& activity = state().activity;
    const auto ticksTo = [&](const Vec3& spot) {
        return glm::length(horizontal(spot - position)) / std::max(m_level.topSpeed(), 1.0) * ticksPerSecond;
    };
    const double ticks = ticksTo(footingOn(m_level, boxAfter(activity, stone, 0), position));
    const Bounds box = boxAfter(activity, stone, ticks);
    const Vec3 footing = footingOn(m_level, box, position);
    // One that is still on its way up would be run into.
    const bool isUp = box.max.y > stone.track.rangeOf(stone.drawn).max.y - 1 || footing.y > position.y - m_level.cell;
    return !activity.isRemoved(stone) && isUp && canLeapTo(footing) ? std::optional(footing) : std::nullopt;
}

bool Bot::canLeapTo(const Vec3& spot) const
{
    const Vec3& position = state().position;
    const Part* const ground = groundPart();
    const Bounds rim =
        ground != nullptr ? boxAfter(state().activity, *ground, 0) : Bounds::around(position, m_level.cell);
    const double range = m_level.jumpRange(spot.y - position.y);
    return range > 0 && gapBetween(rim, {spot, spot}) <= range + 1.5 * m_level.cell &&
           m_level.fixedBody().fitsAt(spot + worldUp) && m_level.hasRoomToJump(position, spot);
}

void Bot::traverse(const Part& first, const Move& move)
{
    const auto waitsUntil = [&](const Part& mover, const auto& isTime) {
        const bool comes =
            isRunning(mover) || isFiringDue() || state().activity.stateOf(mover).phase == PartState::Phase::Opening;
        constexpr double longestWait = 60 * ticksPerSecond;
        for (double left = comes ? std::min(periodOf(mover) + ticksPerSecond, longestWait) : 0; !isTime(); --left) {
            if (left <= 0 || state().motion != Motion::Standing ||
                !tick(walkerInput(m_level.player(), state(), Vec3{0}))) {
                return false;
            }
        }
        return true;
    };
    const auto leapsTo = [&](const Vec3& spot) {
        const Vec3 way = spot - state().position;
        // Tiles are run over.
        const bool isLevel =
            std::abs(way.y) <= m_level.player().stepHeight &&
            std::ranges::all_of(std::array{0.3, 0.5, 0.7}, [&](double share) {
                return m_simulation.body()
                    .groundBelow(state().position + worldUp + horizontal(way) * share, m_level.player().stepHeight)
                    .has_value();
            });
        travel({isLevel ? Move::Kind::Run : Move::Kind::Jump, spot});
        return m_outcome.survives() && state().motion == Motion::Standing &&
               planDistance(state().position, spot) <= 2 * m_level.cell;
    };
    const std::vector<Stones> chains = chainsFrom(m_level, first);
    if (move.hops >= chains.size()) {
        return;
    }
    for (const Part* stone : chains[move.hops]) {
        m_level.latches.read(*stone, state().activity, m_trail.reads);
        // Stones that come and go together leave the most time to one who sets off as they come.
        if (stone == &first && isRunning(first)) {
            waitsUntil(first, [&] { return !footingAhead(first); });
        }
        if (!m_outcome.survives() || !waitsUntil(*stone, [&] { return footingAhead(*stone).has_value(); }) ||
            !leapsTo(footingAhead(*stone).value_or(move.target))) {
            return;
        }
    }
    if (waitsUntil(*chains[move.hops].back(), [&] { return canLeapTo(move.target); })) {
        leapsTo(move.target);
    }
}

} // namespace brushwalk::surveying
