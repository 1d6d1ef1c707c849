#include "runtime/parts/Activity.h"

namespace brushwalk {

PartState PartState::atStart(const Part& part)
{
    if (part.dormant && part.kind == Part::Kind::Door) {
        return {.id = part.id, .phase = Phase::Open, .timer = endless, .clock = part.track.duration()};
    }
    if (part.startsHidden) {
        return hidden(part);
    }
    if (part.timerStart && part.startsOn) {
        return {.id = part.id, .phase = Phase::Resting, .timer = *part.timerStart};
    }
    const bool waits = part.dormant || !part.startsOn || !part.needs.empty();
    return {part.id, waits && part.kind == Part::Kind::Runner ? Phase::Halted : Phase::Usual};
}

Activity Activity::atStart(const EntityGraph& entityGraph)
{
    Activity activity;
    for (const Part& part : entityGraph.parts()) {
        activity.store(part, PartState::atStart(part));
        for (int index = 0; part.firesAtStart && index < std::ssize(part.outputs); ++index) {
            if (!part.outputs[index].effects.empty()) {
                activity.firings.push_back({part.outputs[index].delay, part.id, index});
            }
        }
    }
    return activity;
}

void Activity::store(const Part& part, const PartState& state)
{
    const auto place = std::ranges::lower_bound(parts, part.id, {}, &PartState::id);
    const bool held = place != parts.end() && place->id == part.id;
    // A runner with stops is looked at on every tick.
    const bool needed = state != PartState{part.id} || part.track.hasStops();
    if (needed && held) {
        *place = state;
    } else if (needed) {
        parts.insert(place, state);
    } else if (held) {
        parts.erase(place);
    }
}

double Activity::timeOf(const Part& part) const
{
    return stateOf(part).timeAt(part, tick);
}

void Activity::setOn(const Part& part, bool on)
{
    const auto place = std::ranges::lower_bound(switched, part.id);
    if (on != isOn(part) && on == part.startsOn) {
        switched.erase(place);
    } else if (on != isOn(part)) {
        switched.insert(place, part.id);
    }
}

bool Activity::holds(const EntityGraph& entityGraph, const Condition& need) const
{
    const bool isFlagOn = std::ranges::any_of(need.flags, [&](int index) {
        const Part& flag = entityGraph.parts()[index];
        return isOn(flag) && !isRemoved(flag);
    });
    return (isFlagOn || inventory.countOf(need.name.text()) >= need.count) != need.absent;
}

std::optional<int> Activity::unmetNeed(const EntityGraph& entityGraph, const Part& part) const
{
    const auto unmet =
        std::ranges::find_if(part.needs, [&](const Condition& need) { return !holds(entityGraph, need); });
    return unmet == part.needs.end() ? std::nullopt : std::optional(static_cast<int>(unmet - part.needs.begin()));
}

void Activity::reserve(const EntityGraph& entityGraph)
{
    const std::size_t count = entityGraph.parts().size();
    parts.reserve(count);
    firings.reserve(2 * entityGraph.outputCount());
    inventory.reserve(count);
    switched.reserve(count);
    spent.reserve(entityGraph.outputCount());
    contacts.reserve(count);
}

PosedEntity Activity::poseOf(const Part& part) const
{
    const PartState state = stateOf(part);
    return {part.id, part.track.poseAt(state.timeAt(part, tick), part.swingsAway && state.mirrored),
            state.phase == PartState::Phase::Removed || (!part.hasBody() && !isOn(part))};
}

std::vector<PosedEntity> Activity::poses(const EntityGraph& entityGraph, const Activity& before, double back) const
{
    std::vector<PosedEntity> all;
    for (const Part& part : entityGraph.parts()) {
        if (!part.hasBody() && !part.isShown) {
            continue;
        }
        PosedEntity posed = poseOf(part);
        // A step of more than one tick is a restart, which must not be interpolated.
        if (const double step = timeOf(part) - before.timeOf(part); back > 0 && step != 0 && std::abs(step) < 1.5) {
            const bool mirrored = stateOf(part).mirrored || before.stateOf(part).mirrored;
            posed.pose = part.track.poseAt(timeOf(part) - step * back, part.swingsAway && mirrored);
        }
        if (posed.absent || !posed.pose.isAtRest()) {
            all.push_back(posed);
        }
    }
    return all;
}

} // namespace brushwalk
