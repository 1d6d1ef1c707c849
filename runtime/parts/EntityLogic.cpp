#include "runtime/parts/EntityLogic.h"

namespace brushwalk {
namespace {

using Kind = Part::Kind;
using Phase = PartState::Phase;

/// How long a dormant teleporter works after being fired.
constexpr int awakeTicks = ticksPerSecond / 5;
/// Outlasts the next tick's count-down, so that a rest that is renewed on every tick never ends.
constexpr int untilNextTick = 2;

bool opensTowards(const Part& door, const Vec3& point)
{
    const Vec3 middle = door.drawn.center();
    const Vec3 way = door.track.poseAt(std::min(1.0, door.track.duration())).apply(middle) - middle;
    return glm::dot(way, point - middle) > 0;
}

/// Whether the part stays in this state until something fires it.
bool staysAsItIs(const PartState& state)
{
    return state.phase == Phase::Halted || state.phase == Phase::Removed
               ? state.timer <= 0
               : state.phase != Phase::Usual && state.phase != Phase::Opening && state.phase != Phase::Closing &&
                     state.timer == endless;
}

} // namespace

void EntityLogic::advance()
{
    if (m_entityGraph.parts().empty()) {
        return;
    }
    // Whatever these fire in turn arrives on the next tick at the earliest, so a trigger cycle cannot hang the game.
    std::vector<Activity::Firing>& firings = m_activity.firings;
    const std::size_t sent = firings.size();
    for (std::size_t index = 0; index < sent; ++index) {
        const Part* const source =
            firings[index].tick <= m_activity.tick ? m_entityGraph.partOf(firings[index].source) : nullptr;
        if (source == nullptr) {
            continue;
        }
        firings[index].source = noId;
        for (const int target : source->removed) {
            const Part& part = m_entityGraph.parts()[target];
            m_activity.store(part, {part.id, Phase::Removed});
        }
        const std::vector<Part>& parts = m_entityGraph.parts();
        for (auto target = source->targets.begin(); target != source->targets.end(); ++target) {
            // A team that is fired once for each of its doors would toggle back.
            const Part& part = parts[*target];
            const auto isTeammate = [&](int other) { return parts[other].team == part.team; };
            if (part.team == 0 || std::none_of(source->targets.begin(), target, isTeammate)) {
                fire(part);
            }
        }
    }
    std::erase_if(firings, [](const Activity::Firing& firing) { return firing.source == noId; });

    for (auto index = std::ssize(m_activity.parts) - 1; index >= 0; --index) {
        const PartState& state = m_activity.parts[index];
        if (const Part* part = staysAsItIs(state) ? nullptr : m_entityGraph.partOf(state.id)) {
            if (const PartState next = advanced(*part, state); next != state) {
                m_activity.store(*part, next);
            }
        }
    }
    ++m_activity.tick;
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
                send(part);
            }
        }
        return state;
    case Phase::Open:
        state.phase = expires ? Phase::Closing : Phase::Open;
        return state;
    case Phase::Closing:
        state.clock -= 1;
        return state.clock <= 0 ? PartState{part.id} : state;
    case Phase::Resting:
    case Phase::Awake:
        return expires ? PartState{part.id} : state;
    case Phase::Usual:
        if (const double time = m_activity.timeOf(part); const std::optional<double> way = part.track.stopAfter(time)) {
            return {.id = part.id, .phase = Phase::Halted, .clock = time + *way};
        }
        return state;
    default:
        return state;
    }
}

void EntityLogic::send(const Part& source)
{
    if (!source.message.empty()) {
        m_spoke.push_back(source.id);
    }
    const Activity::Firing firing{m_activity.tick + source.delay, source.id};
    if ((!source.targets.empty() || !source.removed.empty()) && std::ranges::count(m_activity.firings, firing) == 0) {
        m_activity.firings.push_back(firing);
    }
}

void EntityLogic::fire(const Part& part, const std::optional<Vec3>& playerAt)
{
    PartState state = m_activity.stateOf(part);
    if (state.phase == Phase::Removed) {
        return;
    }
    if (part.kind == Kind::Door) {
        fireDoor(part, playerAt);
    } else if (part.kind == Kind::Runner) {
        setRunning(part, state.phase == Phase::Halted || !part.toggles, m_activity.timeOf(part), state.mirrored);
    } else if (part.kind == Kind::Teleporter && part.dormant) {
        m_activity.store(part, {.id = part.id, .phase = Phase::Awake, .timer = awakeTicks});
    } else if (part.kind == Kind::Trigger && state.phase == Phase::Usual) {
        if (++state.count < part.count) {
            m_activity.store(part, state);
        } else {
            trip(part);
        }
    }
}

void EntityLogic::fireDoor(const Part& door, const std::optional<Vec3>& playerAt)
{
    const PartState first = m_activity.stateOf(door);
    const bool isOut = first.phase == Phase::Opening || first.phase == Phase::Open;
    const bool closes = isOut && (door.toggles || (door.dormant && first.timer == endless));
    for (const int index : door.teammates) {
        const Part& leaf = m_entityGraph.parts()[index];
        if (PartState state = m_activity.stateOf(leaf); !closes) {
            setOff(leaf, playerAt);
        } else if (state.phase == Phase::Opening || state.phase == Phase::Open) {
            state.phase = Phase::Closing;
            state.timer = 0;
            m_activity.store(leaf, state);
        }
    }
}

void EntityLogic::holdOpen(const Part& door, const Vec3& playerAt)
{
    for (const int index : door.teammates) {
        setOff(m_entityGraph.parts()[index], playerAt);
    }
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
                send(door);
            }
        }
        state.phase = Phase::Opening;
    }
    m_activity.store(door, state);
}

bool EntityLogic::trip(const Part& volume)
{
    const Phase phase = m_activity.stateOf(volume).phase;
    const bool ready = phase == (volume.dormant ? Phase::Awake : Phase::Usual);
    if (ready) {
        send(volume);
    }
    if (volume.restsWhileInside && (ready || phase == Phase::Resting)) {
        m_activity.store(volume, {.id = volume.id, .phase = Phase::Resting, .timer = untilNextTick});
    } else if (ready) {
        m_activity.store(
            volume, {.id = volume.id, .phase = volume.wait == 0 ? Phase::Usual : Phase::Resting, .timer = volume.wait});
    }
    return ready;
}

void EntityLogic::setRunning(const Part& runner, bool running, double time, bool backwards)
{
    const auto elapsed = static_cast<double>(backwards ? -m_activity.tick : m_activity.tick);
    m_activity.store(runner, {.id = runner.id,
                              .phase = running ? Phase::Usual : Phase::Halted,
                              .mirrored = backwards,
                              .clock = running ? time - elapsed : time});
}

void EntityLogic::block(const Part& mover, const Activity& before)
{
    const bool reverses = mover.blocked == Part::Blocked::Reverse;
    const double time = before.timeOf(mover);
    const bool wasGoingOut = m_activity.timeOf(mover) > time;
    if (mover.kind == Kind::Runner) {
        setRunning(mover, true, time, wasGoingOut == reverses);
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

void EntityLogic::adopt(const EntityGraph& former)
{
    const Activity before = m_activity;
    m_activity.parts.clear();
    for (const Part& part : m_entityGraph.parts()) {
        const Part* const old = former.partOf(part.id);
        PartState state = old != nullptr && old->kind == part.kind && old->dormant == part.dormant
                              ? before.stateOf(*old)
                              : PartState::atStart(part);
        if (part.kind == Kind::Door) {
            state.clock =
                state.phase == Phase::Open ? part.track.duration() : std::min(state.clock, part.track.duration());
        }
        m_activity.store(part, state);
    }
    std::erase_if(m_activity.firings,
                  [&](const Activity::Firing& firing) { return m_entityGraph.partOf(firing.source) == nullptr; });
}

} // namespace brushwalk
