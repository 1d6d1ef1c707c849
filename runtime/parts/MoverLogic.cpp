#include "runtime/parts/EntityLogic.h"

namespace brushwalk {
namespace {

using Kind = Part::Kind;
using Phase = PartState::Phase;

bool opensTowards(const Part& door, const Vec3& point)
{
    const Vec3 middle = door.drawn.center();
    const Vec3 way = door.track.poseAt(std::min(1.0, door.track.duration())).apply(middle) - middle;
    return glm::dot(way, point - middle) > 0;
}

bool isOut(const PartState& door)
{
    return door.phase == Phase::Opening || door.phase == Phase::Open;
}

bool isUnderWay(const Part& part, const PartState& state)
{
    return part.kind == Kind::Runner ? state.phase == Phase::Usual
                                     : state.phase == Phase::Opening || state.phase == Phase::Closing;
}

} // namespace

void EntityLogic::put(const Part& part, const PartState& state)
{
    if (const bool moves = isUnderWay(part, state); moves != isUnderWay(part, m_activity.stateOf(part))) {
        m_record.cues.push_back({moves ? Event::Kind::MoverStart : Event::Kind::MoverStop, part.id});
    }
    m_activity.store(part, state);
}

PartState EntityLogic::advanced(const Part& part, PartState state)
{
    const bool expires = state.timer != endless && state.timer <= 1;
    state.timer -= state.timer > 0 ? 1 : 0;
    switch (state.phase) {
    case Phase::Opening:
        state.clock = std::min(state.clock + 1, part.track.duration());
        if (state.clock == part.track.duration()) {
            state.phase = Phase::Open;
            state.timer = part.wait;
            if (part.firesWhenOpen) {
                send(part, Signal::Activate);
            }
            send(part, Signal::Opened);
        }
        return state;
    case Phase::Open:
        state.phase = expires ? Phase::Closing : Phase::Open;
        return state;
    case Phase::Closing:
        state.clock -= 1;
        if (state.clock > 0) {
            return state;
        }
        send(part, Signal::Closed);
        return {part.id};
    case Phase::Resting:
        if (expires && part.timerStart) {
            send(part, Signal::Activate);
            state.timer = part.wait;
            return state;
        }
        return expires ? PartState{part.id} : state;
    case Phase::Awake:
        // A trigger that has been fired in vain tells that the player was not inside.
        if (expires && part.kind == Kind::Trigger) {
            send(part, Signal::Closed);
        }
        return expires ? PartState{part.id} : state;
    case Phase::Usual: {
        // A counter's count has been lowered in a pause.
        if (part.kind == Kind::Trigger && state.count >= part.count) {
            trip(part);
            return m_activity.stateOf(part);
        }
        const double time = state.timeAt(part, m_activity.tick);
        const std::optional<double> halt = part.track.haltAfter(time);
        for (const Track::Mark& mark : part.track.marks()) {
            if (const std::optional<double> way = part.track.wayTo(mark, time);
                way && *way <= halt.value_or(1) + 1e-6) {
                queue(part, part.outputOf(mark));
            }
        }
        return halt ? PartState{.id = part.id, .phase = Phase::Halted, .clock = time + *halt} : state;
    }
    default:
        return state;
    }
}

bool EntityLogic::isClosedByFiring(const Part& mover) const
{
    const PartState state = m_activity.stateOf(mover);
    return mover.kind == Kind::Runner ? mover.toggles && state.phase != Phase::Halted
                                      : isOut(state) && (mover.toggles || (mover.dormant && state.timer == endless));
}

Reaction EntityLogic::open(const Part& mover, const std::optional<Vec3>& playerAt, bool isLocked)
{
    const PartState state = m_activity.stateOf(mover);
    const bool starts = mover.kind == Kind::Runner
                            ? state.phase == Phase::Halted
                            : state.phase == Phase::Usual || (state.phase == Phase::Closing && state.timer == 0);
    // What has been paid for can be held open. What stands open for good has nothing left to refuse.
    const bool isFree = !starts && (mover.spends || state.timer == endless);
    if (isLocked && !isFree && (starts ? !unlock(mover) : m_activity.unmetNeed(m_entityGraph, mover).has_value())) {
        // A door that something else has opened is not held open, but does not say that it is locked either.
        return mover.kind == Kind::Door && isOut(state) ? Reaction::Resting : Reaction::Locked;
    }
    if (mover.kind == Kind::Door) {
        for (const int index : mover.teammates) {
            setOff(m_entityGraph.parts()[index], playerAt);
        }
    } else if (starts) {
        put(mover, running(mover, true, m_activity.timeOf(mover), state.mirrored));
        send(mover, Signal::Activate);
    }
    return starts ? Reaction::Acted : Reaction::Unchanged;
}

Reaction EntityLogic::call(const Part& elevator, Id corner)
{
    if (const Reaction available = availability(elevator); available != Reaction::Acted) {
        return available;
    }
    const PartState state = m_activity.stateOf(elevator);
    if (state.phase != Phase::Halted) {
        return Reaction::Resting;
    }
    const Vec3 here = elevator.track.poseAt(state.clock).offset;
    const auto ride = std::ranges::find_if(elevator.rides, [&](const Part::Ride& each) {
        return each.to == corner && glm::length(elevator.track.poseAt(each.time).offset - here) < tolerance::skin;
    });
    if (ride == elevator.rides.end()) {
        return Reaction::Unsuited;
    }
    put(elevator, running(elevator, true, ride->time, false));
    return Reaction::Acted;
}

Reaction EntityLogic::close(const Part& mover)
{
    const PartState first = m_activity.stateOf(mover);
    if (mover.kind == Kind::Runner) {
        put(mover, running(mover, false, m_activity.timeOf(mover), first.mirrored));
        return first.phase == Phase::Halted ? Reaction::Unchanged : Reaction::Acted;
    }
    for (const int index : mover.teammates) {
        const Part& leaf = m_entityGraph.parts()[index];
        if (PartState state = m_activity.stateOf(leaf); isOut(state)) {
            state.phase = Phase::Closing;
            state.timer = 0;
            put(leaf, state);
        }
    }
    return isOut(first) ? Reaction::Acted : Reaction::Unchanged;
}

void EntityLogic::setOff(const Part& door, const std::optional<Vec3>& playerAt)
{
    PartState state = m_activity.stateOf(door);
    if (state.phase == Phase::Open && state.timer != endless && !door.firesWhenOpen) {
        state.timer = std::max(door.wait, untilNextTick);
    } else if (state.phase == Phase::Usual || (state.phase == Phase::Closing && state.timer == 0)) {
        if (state.phase == Phase::Usual) {
            state.mirrored = door.swingsAway && playerAt && opensTowards(door, *playerAt);
            if (!door.firesWhenOpen) {
                send(door, Signal::Activate);
            }
        }
        state.phase = Phase::Opening;
    }
    put(door, state);
}

PartState EntityLogic::running(const Part& runner, bool runs, double time, bool backwards) const
{
    const auto elapsed = static_cast<double>(backwards ? -m_activity.tick : m_activity.tick);
    return {.id = runner.id,
            .phase = runs ? Phase::Usual : Phase::Halted,
            .mirrored = backwards,
            .clock = runs ? time - elapsed : time};
}

void EntityLogic::block(const Part& mover, const Activity& before)
{
    // It has not arrived after all.
    std::erase(m_record.cues, Event{Event::Kind::MoverStop, mover.id});
    std::erase_if(m_activity.firings, [&](const Activity::Firing& firing) {
        const Signal on = firing.source == mover.id ? mover.outputs[firing.output].connection.on : Signal::Activate;
        const bool isFalse =
            (on == Signal::Opened || on == Signal::Closed) && std::ranges::count(before.firings, firing) == 0;
        if (isFalse) {
            std::erase(m_activity.spent, std::pair(firing.source, firing.output));
        }
        return isFalse;
    });

    const bool reverses = mover.blocked == Part::Blocked::Reverse;
    // An elevator that has just been called has gone over to another stretch of its track.
    const bool isCalled = !mover.rides.empty() && before.stateOf(mover).phase == Phase::Halted;
    const double time = isCalled ? m_activity.timeOf(mover) - 1 : before.timeOf(mover);
    const bool wasGoingOut = m_activity.timeOf(mover) > time;
    if (mover.kind == Kind::Runner) {
        m_activity.store(mover, running(mover, true, time, wasGoingOut == reverses));
        return;
    }
    for (const int index : mover.teammates) {
        const Part& leaf = m_entityGraph.parts()[index];
        PartState state = m_activity.stateOf(leaf);
        if (state.phase == Phase::Removed || (&leaf != &mover && !reverses)) {
            continue;
        }
        if (&leaf == &mover) {
            state.clock = time;
            state.mirrored = state.mirrored || before.stateOf(mover).mirrored;
        }
        state.phase = wasGoingOut == reverses ? Phase::Closing : Phase::Opening;
        // A door that has given way is not sent back at once by the player who is still near it.
        state.timer = state.phase == Phase::Closing && reverses ? ticksPerSecond : 0;
        m_activity.store(leaf, state);
    }
}

} // namespace brushwalk
