#include "editor/survey/Settling.h"

#include "runtime/parts/EntityLogic.h"

namespace brushwalk::surveying {
namespace {

/// A ring that only blinks a sign never ends, and is of no account.
bool awaitsFirings(const SurveyWorld& level, const Activity& activity)
{
    return std::ranges::any_of(activity.firings, [&](const Activity::Firing& firing) {
        const std::vector<Output::Effect>& effects =
            level.entityGraph().partOf(firing.source)->outputs[firing.output].effects;
        return std::ranges::any_of(effects, [&](const Output::Effect& effect) {
            return level.latches.isRelevant(level.entityGraph().parts()[effect.part]);
        });
    });
}

std::vector<Id> busyIn(const SurveyWorld& level, const Activity& activity)
{
    std::vector<Id> busy;
    for (const PartState& state : activity.parts) {
        if (isBusy(level, activity, state)) {
            busy.push_back(state.id);
        }
    }
    return busy;
}

int coast(const SurveyWorld& level, Activity& activity, int most, std::span<const Id> busy)
{
    using enum PartState::Phase;
    double idle = most + 2;
    for (const Activity::Firing& firing : activity.firings) {
        idle = std::min(idle, static_cast<double>(firing.tick - activity.tick));
    }
    for (const Id id : busy) {
        const Part& part = *level.entityGraph().partOf(id);
        const PartState state = activity.stateOf(part);
        const double time = activity.timeOf(part);
        double left =
            state.phase == Opening ? part.track.duration() - time : (state.phase == Closing ? time : state.timer);
        if (state.phase == Usual) {
            constexpr int glance = 4 * ticksPerSecond;
            for (left = 0; !state.mirrored && left < glance && !part.track.stopAfter(time + left) &&
                           (part.track.hasStops() || time + left < part.track.duration());
                 ++left) {
            }
        }
        idle = std::min(idle, left);
    }
    const int ticks = static_cast<int>(idle) - 2;
    if (ticks <= 0) {
        return 0;
    }
    for (PartState& state : activity.parts) {
        state.clock += state.phase == Opening ? ticks : (state.phase == Closing ? -ticks : 0);
        state.timer = state.timer > 0 ? std::max(state.timer - ticks, 0) : state.timer;
    }
    activity.tick += level.entityGraph().keepsTime() || !activity.firings.empty() ? ticks : 0;
    return ticks;
}

void noteLate(const SurveyWorld& level, const Part& target, Action action, Settling& settling)
{
    const bool switches = isSwitching(action, target);
    if (level.rivals.of(target, switches).empty()) {
        return;
    }
    auto known = std::ranges::find(settling.late, &target, &Stir::part);
    known = known != settling.late.end() ? known : settling.late.insert(known, {.part = &target, .isLate = true});
    known->ticks = settling.ticks;
    known->switches = known->switches || switches;
}

} // namespace

bool isBusy(const SurveyWorld& level, const Activity& activity, const PartState& state)
{
    using enum PartState::Phase;
    if (state.phase == Halted || state.phase == Removed ||
        (state.timer == endless && state.phase != Opening && state.phase != Closing)) {
        return false;
    }
    const Part& part = *level.entityGraph().partOf(state.id);
    if (state.phase != Usual) {
        return level.latches.isRelevant(part);
    }
    return part.kind == Part::Kind::Runner && !level.latches.isPeriodic(part) &&
           (part.track.hasStops() || state.timeAt(part, activity.tick) < part.track.duration());
}

int coast(const SurveyWorld& level, Activity& activity, int most)
{
    return coast(level, activity, most, busyIn(level, activity));
}

bool isAtRest(const SurveyWorld& level, const Activity& activity)
{
    return !awaitsFirings(level, activity) &&
           std::ranges::none_of(activity.parts, [&](const PartState& state) { return isBusy(level, activity, state); });
}

Settling settle(const SurveyWorld& level, const Activity& activity)
{
    const EntityGraph& entityGraph = level.entityGraph();
    Settling settling{activity};
    std::map<Id, int> stirs;
    // The flags and parts that are switched off, with the latest tick at which they do.
    std::map<Id, int> switched;
    TickRecord record;
    EntityLogic logic(entityGraph, settling.activity, record);
    std::vector<Id> busy;
    const auto listBusy = [&] {
        for (const Id part : busy) {
            stirs[part] = settling.ticks;
        }
        busy = busyIn(level, settling.activity);
    };
    listBusy();
    do {
        record.clear();
        logic.advance();
        ++settling.ticks;
        for (const LogicStep& step : record.logic) {
            const Part& target = *entityGraph.partOf(step.target);
            level.latches.read(step, settling.activity, settling.reads);
            if (step.source != noId && settling.ticks > longestPrompt && level.latches.isRelevant(target)) {
                noteLate(level, target, step.action, settling);
                // A mover that fires as it arrives can be turned back first.
                if (const Part* const source = entityGraph.partOf(step.source);
                    source != nullptr && source->isMover()) {
                    noteLate(level, *source, Action::Fire, settling);
                }
            }
            if (step.reaction == Reaction::Acted) {
                stirs[target.id] = settling.ticks;
                if (level.latches.isRelevant(target)) {
                    settling.acts.emplace_back(&target, settling.ticks);
                }
                if ((target.kind == Part::Kind::Flag && !settling.activity.isOn(target)) ||
                    step.action == Action::Disable || step.action == Action::Remove) {
                    switched[target.id] = settling.ticks;
                }
            }
        }
        listBusy();
        settling.ticks += record.logic.empty() && (!busy.empty() || !settling.activity.firings.empty())
                              ? coast(level, settling.activity, level.latches.longestSettling() - 2, busy)
                              : 0;
        settling.rests = busy.empty() && !awaitsFirings(level, settling.activity);
    } while (!settling.rests && settling.ticks < level.latches.longestSettling());
    listBusy();
    settling.late.resize(settling.rests ? settling.late.size() : 0);
    for (const int follower : entityGraph.followers()) {
        level.latches.read(entityGraph.parts()[follower], settling.activity, settling.reads);
    }
    for (const auto& [id, ticks] : stirs) {
        const Part& part = *entityGraph.partOf(id);
        const bool isTimed = switched.contains(id) && switched.at(id) > longestPrompt && level.latches.isRelevant(part);
        // A volume that rests while the player is inside has nothing more to come.
        const bool isInTheWay = level.latches.isPhysical(part) && !level.latches.obliges(part, settling.activity) &&
                                (!part.restsWhileInside || activity.isOn(part) != settling.activity.isOn(part));
        if (isTimed && !isInTheWay) {
            settling.stirs.push_back({&part, switched.at(id)});
        } else if (isInTheWay) {
            const PartState end = settling.activity.stateOf(part);
            const bool lasts = part.kind == Part::Kind::Door
                                   ? part.wait == endless || end.phase != PartState::Phase::Usual
                                   : part.hasBody();
            const bool closesLater = part.isClosable && end.phase == PartState::Phase::Usual &&
                                     activity.stateOf(part).phase != PartState::Phase::Closing;
            settling.stirs.push_back({.part = &part,
                                      .ticks = ticks,
                                      .lasts = lasts && !closesLater,
                                      .shuts = lasts && !closesLater && end.phase == PartState::Phase::Usual});
        }
    }
    return settling;
}

int ticksLeftOf(const Settling& settling, std::span<const Part* const> parts)
{
    int left = settling.ticks;
    for (const Stir& stir : settling.stirs) {
        if (parts.empty() || std::ranges::count(parts, stir.part) > 0) {
            left = std::min(left, stir.ticks);
        }
    }
    return left;
}

State calmed(const SurveyWorld& level, const State& state, const Settling& settling)
{
    const EntityGraph& entityGraph = level.entityGraph();
    const Activity& real = state.activity;
    State calm = state;
    calm.activity = settling.activity;
    calm.activity.tick = real.tick;
    const auto elapsed = static_cast<double>(settling.activity.tick - real.tick);
    for (PartState entry : settling.activity.parts) {
        const Part& part = *entityGraph.partOf(entry.id);
        if (part.kind == Part::Kind::Runner && entry.phase == PartState::Phase::Usual) {
            const PartState was = real.stateOf(part);
            entry.clock += entry.mirrored ? -elapsed : elapsed;
            calm.activity.store(part, was.phase == entry.phase && level.latches.isPeriodic(part) ? was : entry);
        }
    }
    for (Activity::Firing& firing : calm.activity.firings) {
        firing.tick -= settling.activity.tick - real.tick;
    }
    // A volume that the player is in must not act again, nor a door that has let the player in close on it.
    const Bounds near = level.player().box().moved(state.position).grown(level.cell);
    for (const PartState& entry : real.parts) {
        const Part& part = *entityGraph.partOf(entry.id);
        const bool isMet = std::ranges::count(real.contacts, part.id, &Activity::Contact::part) > 0;
        const bool staysResting = entry.phase == PartState::Phase::Resting && (part.restsWhileInside || isMet) &&
                                  !calm.activity.isRemoved(part);
        const bool staysPressed = part.firesWhenOpen && isMet && entry.phase == PartState::Phase::Open &&
                                  entry.timer != endless && !calm.activity.isRemoved(part);
        if (staysResting || staysPressed || (level.latches.obliges(part, calm.activity) && part.range.meets(near))) {
            calm.activity.store(part, entry);
        }
    }
    return calm;
}

} // namespace brushwalk::surveying
