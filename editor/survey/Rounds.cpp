#include "editor/survey/Rounds.h"

#include "editor/survey/Settling.h"
#include "editor/survey/SteppingStones.h"
#include "editor/survey/Tricks.h"

namespace brushwalk::surveying {
namespace {

Trace meeting(const SurveyWorld& level, const Part& mover, const Pose& pose, Sweep way)
{
    way.from = pose.undo(way.from);
    way.to = pose.undo(way.to);
    return level.sweepAgainst(mover, way);
}

} // namespace

double leastTicksBetween(const SurveyWorld& level, const Vec3& from, const Vec3& to)
{
    const double speed = std::max(level.topSpeed(), 1.0) * std::max(trickGainOf(level), 1.0);
    const double fall = std::sqrt(2 * std::max(from.y - to.y, 0.0) / std::max(level.player().gravity, 1.0));
    return std::max(planDistance(from, to) / speed, fall) * ticksPerSecond;
}

std::optional<Vec3> landingOn(const SurveyWorld& level, const Part& mover, const Pose& pose, const Sweep& way)
{
    const Trace fall = meeting(level, mover, pose, way);
    const Vec3 normal = pose.apply(fall.plane.normal) - pose.apply(Vec3{0});
    return fall.hit && !fall.startSolid && level.fixedBody().canStandOn(normal) ? std::optional(pose.apply(fall.impact))
                                                                                : std::nullopt;
}

bool Rounds::knows(const Part& part, const Activity& activity)
{
    if (!part.isMover() || m_level.latches.isPeriodic(part)) {
        return part.isMover();
    }
    const auto [known, isNew] = m_isStone.try_emplace(part.id);
    known->second = isNew ? isStone(m_level, part) : known->second;
    const PartState doing = activity.stateOf(part);
    return known->second && (doing == PartState::atStart(part) || isBusy(m_level, activity, doing));
}

std::span<const Rounds::Moment> Rounds::momentsOf(const Part& mover, const State& start, const Vec3& position)
{
    constexpr int steps = 64;
    std::vector<Moment>& moments = m_moments[mover.id];
    while (moments.size() <= steps) {
        const Pose pose = mover.track.poseAt(periodOf(mover) * static_cast<double>(moments.size()) / steps);
        moments.push_back({pose, pose.apply(mover.drawn)});
    }
    const PartState doing = start.activity.stateOf(mover);
    if (!m_level.latches.isPeriodic(mover) && !isBusy(m_level, start.activity, doing)) {
        return std::span(moments).first(1);
    }
    if (mover.kind != Part::Kind::Door || mover.wait == endless) {
        return moments;
    }
    // A door's track is how far it has opened.
    using enum PartState::Phase;
    const double duration = mover.track.duration();
    const double untilShut =
        doing.phase == Closing
            ? doing.clock
            : duration + (doing.phase == Opening ? duration - doing.clock + mover.wait : doing.timer);
    const double share = (untilShut - leastTicksBetween(m_level, start.position, position)) / std::max(duration, 1.0);
    return std::span(moments).first(1 + static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * steps));
}

bool Rounds::letsBy(const Part& mover, const State& start, const Sweep& way)
{
    const Bounds region = way.region();
    return std::ranges::any_of(momentsOf(mover, start, way.from), [&](const Moment& moment) {
        return !moment.box.meets(region) || !meeting(m_level, mover, moment.pose, way).hit;
    });
}

std::optional<Vec3> Rounds::landingOn(const Part& mover, const State& start, const Sweep& way)
{
    const Bounds region = way.region();
    std::optional<Vec3> highest;
    for (const Moment& moment : momentsOf(mover, start, way.from)) {
        const std::optional<Vec3> landing =
            moment.box.meets(region) ? surveying::landingOn(m_level, mover, moment.pose, way) : std::nullopt;
        highest = landing && (!highest || landing->y > highest->y) ? landing : highest;
    }
    return highest;
}

} // namespace brushwalk::surveying
