#include "editor/survey/Rounds.h"

namespace brushwalk::surveying {
namespace {

Trace meeting(const SurveyWorld& level, const Part& mover, const Pose& pose, Sweep way)
{
    way.from = pose.undo(way.from);
    way.to = pose.undo(way.to);
    return level.sweepAgainst(mover, way);
}

} // namespace

bool landsOn(const SurveyWorld& level, const Part& mover, const Pose& pose, const Sweep& way)
{
    const Trace fall = meeting(level, mover, pose, way);
    return fall.hit && !fall.startSolid &&
           level.fixedBody(true).canStandOn(pose.apply(fall.plane.normal) - pose.apply(Vec3{0}));
}

const std::vector<Rounds::Moment>& Rounds::momentsOf(const Part& mover)
{
    constexpr int steps = 64;
    std::vector<Moment>& moments = m_moments[mover.id];
    while (moments.size() <= steps) {
        const Pose pose = mover.track.poseAt(periodOf(mover) * static_cast<double>(moments.size()) / steps);
        moments.push_back({pose, pose.apply(mover.drawn)});
    }
    return moments;
}

bool Rounds::letsBy(const Part& mover, const Sweep& way)
{
    const Bounds region = way.region();
    return std::ranges::any_of(momentsOf(mover), [&](const Moment& moment) {
        return !moment.box.meets(region) || !meeting(m_level, mover, moment.pose, way).hit;
    });
}

bool Rounds::catches(const Part& mover, const Sweep& way)
{
    const Bounds region = way.region();
    return std::ranges::any_of(momentsOf(mover), [&](const Moment& moment) {
        return moment.box.meets(region) && landsOn(m_level, mover, moment.pose, way);
    });
}

} // namespace brushwalk::surveying
