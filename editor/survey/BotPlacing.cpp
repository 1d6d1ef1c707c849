#include "editor/survey/Bot.h"

#include "editor/survey/InputSolver.h"
#include "editor/survey/Rounds.h"
#include "editor/survey/Settling.h"
#include "runtime/parts/EntityLogic.h"

// The Bot's move in which the body is put somewhere by hand.
namespace brushwalk::surveying {

/// At the first moment at which the mover is just below the position.
std::optional<Activity> Bot::activityAbove(const Part& mover, const Vec3& position, Activity activity) const
{
    const double round = isRunning(mover) ? periodOf(mover) : 0;
    const Sweep fall = m_level.fixedBody(true).query(position, -worldUp * m_level.cell);
    TickRecord record;
    EntityLogic logic(m_level.entityGraph(), activity, record);
    const double latest = std::max<double>(round, settle(m_level, activity).patience()) + 1;
    for (int ticks = 0; ticks <= latest; ++ticks) {
        if (const Pose pose = activity.poseOf(mover).pose; !activity.isRemoved(mover) &&
                                                           pose.apply(mover.drawn).meets(fall.region()) &&
                                                           landingOn(m_level, mover, pose, fall)) {
            return activity;
        }
        record.clear();
        logic.advance();
    }
    return std::nullopt;
}

bool Bot::isRunning(const Part& part) const
{
    return m_level.latches.isPeriodic(part) && state().activity.stateOf(part).phase == PartState::Phase::Usual;
}

void Bot::place(const Move& move, const Part* mover)
{
    const auto helps = [&](const Part& part) {
        const PartState doing = state().activity.stateOf(part);
        if (m_level.latches.isPeriodic(part)) {
            return isRunning(part);
        }
        return move.hurry ? isBusy(m_level, state().activity, doing) : doing == PartState::atStart(part);
    };
    State placed = state();
    if (mover != nullptr) {
        m_level.latches.read(*mover, placed.activity, m_trail.reads);
        TickRecord record;
        EntityLogic logic(m_level.entityGraph(), placed.activity, record);
        for (auto ticks = static_cast<int>(leastTicksBetween(m_level, placed.position, move.target)); ticks > 0;
             --ticks) {
            record.clear();
            logic.advance();
        }
        const std::optional<Activity> later = activityAbove(*mover, move.target, placed.activity);
        const Vec3 spot = placed.activity.poseOf(*mover).pose.undo(move.target);
        if (!later && (!helps(*mover) || m_level.isInTraffic(move.target, 0) ||
                       m_level.sweepAgainst(*mover, m_level.fixedBody(true).query(spot, Vec3{0})).hit)) {
            m_outcome.end = Outcome::End::Lost;
            return;
        }
        placed.activity = later.value_or(placed.activity);
    }
    const Vec3 facing{move.swerve.x, 0, move.swerve.y};
    placed.position = move.target;
    placed.velocity = -worldUp;
    placed.motion = Motion::Falling;
    placed.crouched = true;
    placed.yaw = facing != Vec3{0} ? yawOf(facing) : placed.yaw;
    restore(placed);
    tick({.forward = glm::length(facing)});
}

} // namespace brushwalk::surveying
