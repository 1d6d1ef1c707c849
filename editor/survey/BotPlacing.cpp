#include "editor/survey/Bot.h"

#include "editor/survey/InputSolver.h"
#include "editor/survey/Rounds.h"
#include "editor/survey/Settling.h"
#include "runtime/parts/EntityLogic.h"

// The Bot's move in which the body is put somewhere by hand.
namespace brushwalk::surveying {

/// At the first moment at which the mover is just below the position, once a player can have got there.
std::optional<Activity> Bot::activityAbove(const Part& mover, const Vec3& position) const
{
    const double soonest =
        planDistance(position, state().position) / std::max(m_level.topSpeed(), 1.0) * ticksPerSecond;
    const double round = isRunning(mover) ? periodOf(mover) : 0;
    const Sweep fall = m_level.fixedBody(true).query(position, -worldUp * m_level.cell);
    Activity activity = state().activity;
    TickRecord record;
    EntityLogic logic(m_level.entityGraph(), activity, record);
    const double latest = soonest + std::max<double>(round, settle(m_level, activity).patience()) + 1;
    for (int ticks = 0; ticks <= latest; ++ticks) {
        if (const PosedEntity posed = activity.poseOf(mover); ticks >= soonest && !activity.isRemoved(mover) &&
                                                              posed.pose.apply(mover.drawn).meets(fall.region()) &&
                                                              landingOn(m_level, mover, posed.pose, fall)) {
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
        return m_level.latches.isPeriodic(part)
                   ? isRunning(part)
                   : doing == PartState::atStart(part) || isBusy(m_level, state().activity, doing);
    };
    State placed = state();
    if (mover != nullptr) {
        m_level.latches.read(*mover, placed.activity, m_trail.reads);
        if (std::optional<Activity> later = activityAbove(*mover, move.target)) {
            placed.activity = std::move(*later);
        } else if (!helps(*mover) || !m_simulation.body().withCrouch(true).fitsAt(move.target) ||
                   m_level.isInTraffic(move.target, 0)) {
            m_outcome.end = Outcome::End::Lost;
            return;
        }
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
