#include "runtime/parts/EntityLogic.h"

// Signals, needs and volumes. Doors and runners are in MoverLogic.cpp.

namespace brushwalk {
namespace {

using Kind = Part::Kind;
using Phase = PartState::Phase;

/// How long a dormant teleporter works after being fired.
constexpr int awakeTicks = ticksPerSecond / 5;
/// A ring in which relays double their firings stops doubling here.
constexpr int mostRepeats = 31;

/// Whether each of a master's inputs is on, by the bits of its state's count.
bool hasAllInputs(const Part& master, const PartState& state)
{
    return (state.count ^ (master.globalState == true ? 1 : 0)) == (1 << master.inputs.size()) - 1;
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
    // Whatever these fire in turn arrives on the next tick at the earliest, so a ring cannot hang the game.
    std::vector<Activity::Firing>& firings = m_activity.firings;
    const std::size_t sent = firings.size();
    for (std::size_t index = 0; index < sent; ++index) {
        if (const Activity::Firing due = firings[index]; due.tick <= m_activity.tick) {
            firings[index].source = noId;
            deliver(due);
        }
    }
    std::erase_if(firings, [](const Activity::Firing& firing) { return firing.source == noId; });

    for (const int index : m_entityGraph.followers()) {
        const Part& runner = m_entityGraph.parts()[index];
        if (availability(runner) == Reaction::Acted) {
            m_activity.unmetNeed(m_entityGraph, runner) ? close(runner) : open(runner, std::nullopt, false);
        }
    }
    for (auto index = std::ssize(m_activity.parts) - 1; index >= 0; --index) {
        const PartState& state = m_activity.parts[index];
        if (const Part* part = staysAsItIs(state) ? nullptr : m_entityGraph.partOf(state.id)) {
            if (const PartState next = advanced(*part, state); next != state) {
                put(*part, next);
            }
        }
    }
    m_activity.tick += m_entityGraph.keepsTime() || !firings.empty() ? 1 : 0;
}

void EntityLogic::deliver(const Activity::Firing& firing)
{
    const Part& source = *m_entityGraph.partOf(firing.source);
    const Output& output = source.outputs[firing.output];
    for (int round = 0; round <= firing.repeats; ++round) {
        for (const auto& [action, index] : output.effects) {
            const Part& target = m_entityGraph.parts()[index];
            note({firing.source, target.id, output.connection.on, action, receive(source, action, target)}, target);
        }
    }
}

Reaction EntityLogic::receive(const Part& source, Action action, const Part& target)
{
    if (target.globalState && (action == Action::Set || action == Action::Clear)) {
        return setGlobal(target, action, source.togglesTargets);
    }
    if (action != Action::Fire) {
        const bool turnsOff = action == Action::Enable && source.togglesTargets && m_activity.isOn(target);
        return perform(turnsOff ? Action::Disable : action, target);
    }
    // Firing a monster that is there already only wakes it.
    if (target.kind == Kind::Monster && m_activity.isOn(target)) {
        return Reaction::Unchanged;
    }
    if (target.isMaster) {
        return flip(target, source.id);
    }
    if (!target.rides.empty()) {
        return call(target, source.callsTo);
    }
    return target.ignoresFirings ? Reaction::Unsuited : perform(action, target);
}

void EntityLogic::note(LogicStep step, const Part& target)
{
    if (step.reaction == Reaction::Locked) {
        step.detail = m_activity.unmetNeed(m_entityGraph, target).value_or(0);
        // A relay with needs is a condition, of which the player knows nothing.
        if (!target.passesEach || !target.lockedMessage.empty()) {
            m_record.events.push_back({Event::Kind::Locked, target.id});
        }
    } else if (step.reaction == Reaction::Counted) {
        step.detail = m_activity.stateOf(target).count;
    }
    m_record.logic.push_back(step);
}

void EntityLogic::send(const Part& source, Signal signal)
{
    // A goal's event carries its message.
    if (signal == Signal::Activate && !source.message.empty() && source.kind != Kind::Goal) {
        m_record.events.push_back({Event::Kind::Message, source.id});
    }
    for (int index = 0; index < std::ssize(source.outputs); ++index) {
        const Output& output = source.outputs[index];
        if (output.connection.on == signal && output.miss) {
            m_record.logic.push_back({source.id, source.id, signal, output.connection.action, *output.miss, index});
        } else if (output.connection.on == signal && !output.effects.empty()) {
            queue(source, index);
        }
    }
    if (signal != Signal::Leave) {
        signalLights(source, signal);
    }
}

void EntityLogic::signalLights(const Part& source, Signal signal)
{
    for (int index = 0; index < std::ssize(source.outputs); ++index) {
        if (const Output& output = source.outputs[index]; !output.lights.empty() && output.connection.on == signal) {
            m_record.lights.push_back({source.id, index});
        }
    }
}

void EntityLogic::queue(const Part& source, int output)
{
    const Output& sent = source.outputs[output];
    const auto refuse = [&](Reaction why) {
        const auto& [action, first] = sent.effects.front();
        m_record.logic.push_back({source.id, m_entityGraph.parts()[first].id, sent.connection.on, action, why});
    };
    if (sent.connection.once) {
        const auto place = std::ranges::lower_bound(m_activity.spent, std::pair(source.id, output));
        if (place != m_activity.spent.end() && *place == std::pair(source.id, output)) {
            refuse(Reaction::ConnectionSpent);
            return;
        }
        m_activity.spent.insert(place, {source.id, output});
    }
    const std::int64_t due = m_activity.tick + sent.delay;
    int pending = 0;
    for (Activity::Firing& other : m_activity.firings) {
        if (other.source != source.id || other.output != output) {
            continue;
        }
        if (other.tick == due) {
            if (source.passesEach && other.repeats < (source.followsRing ? mostRepeats : mostAtOnce - 1)) {
                ++other.repeats;
            } else if (source.passesEach && !source.followsRing) {
                refuse(Reaction::Overloaded);
            }
            return;
        }
        ++pending;
    }
    if (pending >= mostPending) {
        refuse(Reaction::Overloaded);
        return;
    }
    m_activity.firings.push_back({due, source.id, output});
}

Reaction EntityLogic::availability(const Part& part) const
{
    if (m_activity.isRemoved(part)) {
        return Reaction::Removed;
    }
    return part.kind == Kind::Flag || m_activity.isOn(part) ? Reaction::Acted : Reaction::Disabled;
}

bool EntityLogic::unlock(const Part& part)
{
    if (m_activity.unmetNeed(m_entityGraph, part)) {
        return false;
    }
    for (const Condition& need : part.spends ? std::span(part.needs) : std::span<const Condition>()) {
        m_activity.inventory.add(need.name, -need.count);
    }
    return true;
}

Reaction EntityLogic::flip(const Part& master, Id source)
{
    const auto input = std::ranges::find(master.inputs, source);
    if (m_activity.isRemoved(master) || input == master.inputs.end()) {
        return m_activity.isRemoved(master) ? Reaction::Removed : Reaction::Unsuited;
    }
    PartState state = m_activity.stateOf(master);
    state.count ^= 1 << (input - master.inputs.begin());
    m_activity.store(master, state);
    setSwitch(master, hasAllInputs(master, state));
    return Reaction::Acted;
}

/// A master that this turns on unlocks, but fires nothing.
Reaction EntityLogic::setGlobal(const Part& master, Action action, bool toggles)
{
    PartState state = m_activity.stateOf(master);
    const bool isSet = *master.globalState != ((state.count & 1) != 0);
    if (state.phase == Phase::Removed || (!toggles && isSet == (action == Action::Set))) {
        return state.phase == Phase::Removed ? Reaction::Removed : Reaction::Unchanged;
    }
    state.count ^= 1;
    m_activity.store(master, state);
    m_activity.setOn(master, hasAllInputs(master, state));
    return Reaction::Acted;
}

std::optional<Reaction> EntityLogic::wake(const Part& part)
{
    const bool isFixture = part.kind == Kind::Fixture;
    const bool isOff = isFixture ? m_activity.stateOf(part) == PartState::hidden(part) : !m_activity.isOn(part);
    if (part.whenFired == Part::WhenFired::Acts || (m_activity.isRemoved(part) && !(isFixture && isOff)) ||
        (!isOff && part.whenFired != Part::WhenFired::Toggles)) {
        return std::nullopt;
    }
    if (isFixture) {
        m_activity.store(part, isOff ? PartState{part.id} : PartState::hidden(part));
    } else {
        setSwitch(part, isOff);
    }
    return part.whenFired == Part::WhenFired::WakesAndActs ? std::nullopt : std::optional(Reaction::Acted);
}

Reaction EntityLogic::perform(Action action, const Part& part)
{
    const bool setsWall = part.kind == Kind::Fixture && part.whenFired == Part::WhenFired::Toggles &&
                          (action == Action::Enable || action == Action::Disable);
    if (setsWall && m_activity.isRemoved(part) == (action == Action::Disable)) {
        return Reaction::Unchanged;
    }
    if (const std::optional<Reaction> woken = action == Action::Fire || setsWall ? wake(part) : std::nullopt) {
        return *woken;
    }
    const Reaction available = availability(part);
    if (available == Reaction::Removed || !part.takes(action)) {
        return available == Reaction::Removed ? available : Reaction::Unsuited;
    }
    switch (action) {
    case Action::Fire:
        return available == Reaction::Acted ? fire(part, std::nullopt, part.locksFirings()) : available;
    case Action::Open:
        return available == Reaction::Acted ? open(part, std::nullopt, part.locksFirings()) : available;
    case Action::Close:
        return available == Reaction::Acted ? close(part) : available;
    case Action::Enable:
    case Action::Set:
        return setSwitch(part, true);
    case Action::Disable:
    case Action::Clear:
        return setSwitch(part, false);
    case Action::Remove:
        // A goal that has been reached stays so.
        put(part, {.id = part.id,
                   .phase = Phase::Removed,
                   .timer = part.kind == Kind::Goal ? m_activity.stateOf(part).timer : 0});
        m_activity.checkpoint = m_activity.checkpoint == part.id ? noId : m_activity.checkpoint;
        return Reaction::Acted;
    }
    return Reaction::Unsuited;
}

Reaction EntityLogic::setSwitch(const Part& part, bool on)
{
    if (m_activity.isOn(part) == on) {
        return Reaction::Unchanged;
    }
    m_activity.setOn(part, on);
    if (part.kind == Kind::Flag && on) {
        send(part, Signal::Activate);
    } else if (part.timerStart) {
        m_activity.store(part, on ? PartState{.id = part.id, .phase = Phase::Resting, .timer = std::max(part.delay, 1)}
                                  : PartState{part.id});
    } else if (part.kind == Kind::Runner && !on) {
        close(part);
    } else if (part.kind == Kind::Runner && !part.dormant && part.needs.empty()) {
        open(part, std::nullopt, false);
    }
    return Reaction::Acted;
}

Reaction EntityLogic::fire(const Part& part, const std::optional<Vec3>& playerAt, bool isLocked)
{
    if (part.isMover()) {
        if (!isClosedByFiring(part)) {
            return open(part, playerAt, isLocked);
        }
        return isLocked && !part.spends && m_activity.unmetNeed(m_entityGraph, part) ? Reaction::Locked : close(part);
    }
    if (part.kind == Kind::Flag) {
        return setSwitch(part, true);
    }
    if (!part.actsFromAfar && part.kind != Kind::Trigger && part.kind != Kind::Monster &&
        part.whenFired != Part::WhenFired::Acts && !part.breaks) {
        return Reaction::Unchanged;
    }
    if ((part.kind == Kind::Teleporter || part.dormant) && !part.actsFromAfar) {
        const int ticks = part.kind == Kind::Teleporter ? awakeTicks : untilNextTick;
        m_activity.store(part, {.id = part.id, .phase = Phase::Awake, .timer = ticks});
        return Reaction::Acted;
    }
    PartState state = m_activity.stateOf(part);
    if (state.phase != Phase::Usual) {
        return state.timer == endless ? Reaction::Spent : Reaction::Resting;
    }
    if (isLocked && !unlock(part)) {
        return Reaction::Locked;
    }
    if (++state.count < part.count) {
        m_activity.store(part, state);
        return Reaction::Counted;
    }
    trip(part);
    if (part.actsFromAfar) {
        announce(part);
    }
    return Reaction::Acted;
}

void EntityLogic::announce(const Part& volume)
{
    if (volume.kind == Kind::Teleporter && volume.exit) {
        m_record.events.push_back({Event::Kind::Teleport, volume.id});
    } else if (volume.kind == Kind::Kill || volume.kind == Kind::Goal) {
        m_record.events.push_back({volume.kind == Kind::Kill ? Event::Kind::Killed : Event::Kind::Goal, volume.id});
    }
}

void EntityLogic::trip(const Part& volume)
{
    send(volume, Signal::Activate);
    m_activity.gravityScale = volume.gravityScale.value_or(m_activity.gravityScale);
    if (volume.kind == Kind::Monster && volume.givesItem()) {
        m_activity.inventory.add(volume.item, 1);
        m_record.events.push_back({Event::Kind::Item, volume.id});
    }
    if (volume.kind == Kind::Item || volume.kind == Kind::Monster || volume.breaks) {
        m_activity.store(volume, {volume.id, Phase::Removed});
    } else if (volume.restsWhileInside) {
        m_activity.store(volume, {.id = volume.id, .phase = Phase::Resting, .timer = untilNextTick});
    } else {
        m_activity.store(
            volume, {.id = volume.id, .phase = volume.wait == 0 ? Phase::Usual : Phase::Resting, .timer = volume.wait});
    }
}

void EntityLogic::rest(const Part& volume)
{
    if (const Phase phase = m_activity.stateOf(volume).phase;
        volume.restsWhileInside && (phase == Phase::Usual || phase == Phase::Resting)) {
        m_activity.store(volume, {.id = volume.id, .phase = Phase::Resting, .timer = untilNextTick});
    }
}

Reaction EntityLogic::enter(const Part& volume)
{
    const PartState state = m_activity.stateOf(volume);
    if (state.phase == Phase::Resting) {
        rest(volume);
        return state.timer == endless ? Reaction::Spent : Reaction::Resting;
    }
    if (volume.dormant && state.phase != Phase::Awake) {
        return Reaction::Dormant;
    }
    if ((volume.isUnique && m_activity.inventory.countOf(volume.item.text()) > 0) ||
        volume.id == m_activity.checkpoint) {
        rest(volume);
        return Reaction::Unchanged;
    }
    if (!unlock(volume)) {
        return Reaction::Locked;
    }
    if (volume.kind == Kind::Item) {
        m_activity.inventory.add(volume.item, 1);
        m_record.events.push_back({Event::Kind::Item, volume.id});
    } else if (volume.kind == Kind::Checkpoint) {
        m_activity.checkpoint = volume.id;
        m_record.events.push_back({Event::Kind::Checkpoint, volume.id});
    }
    trip(volume);
    return Reaction::Acted;
}

bool EntityLogic::meet(const Part& part, const Vec3& playerAt)
{
    Reaction reaction = availability(part);
    if (reaction == Reaction::Removed) {
        return false;
    }
    if (reaction == Reaction::Acted) {
        reaction = part.isMover() ? open(part, playerAt, true) : enter(part);
    }
    std::vector<Activity::Contact>& contacts = m_activity.contacts;
    auto contact = std::ranges::find(contacts, part.id, &Activity::Contact::part);
    const bool isNew = contact == contacts.end();
    if (isNew) {
        contact = contacts.insert(contact, {part.id});
    }
    const bool isNews = reaction != contact->latest && (reaction == Reaction::Acted || reaction == Reaction::Locked);
    // Leaning on a button that is pressed already is no news.
    if ((isNew && (!part.firesWhenOpen || reaction != Reaction::Unchanged)) || isNews) {
        note({.target = part.id, .reaction = reaction}, part);
    }
    contact->latest = reaction;
    contact->isRenewed = true;
    if (reaction == Reaction::Acted || (reaction == Reaction::Unchanged && part.isMover())) {
        contact->awaitsLeave = part.hasEffects(Signal::Leave);
        contact->lightsAwaitLeave = std::ranges::any_of(part.outputs, [](const Output& output) {
            return !output.lights.empty() && output.connection.on == Signal::Leave;
        });
    }
    return reaction == Reaction::Acted;
}

void EntityLogic::endMeetings()
{
    for (const Activity::Contact& contact : m_activity.contacts) {
        if (!contact.isRenewed && contact.awaitsLeave) {
            send(*m_entityGraph.partOf(contact.part), Signal::Leave);
        }
        if (!contact.isRenewed && contact.lightsAwaitLeave) {
            signalLights(*m_entityGraph.partOf(contact.part), Signal::Leave);
        }
    }
    std::erase_if(m_activity.contacts, [](const Activity::Contact& contact) { return !contact.isRenewed; });
    for (Activity::Contact& contact : m_activity.contacts) {
        contact.isRenewed = false;
    }
}

void EntityLogic::use(const Part& part, const Vec3& playerAt)
{
    const Reaction available = availability(part);
    // Imported doors need no key to be shot open.
    const bool isLocked = part.use != Part::Use::FromAfar;
    note({.target = part.id, .reaction = available == Reaction::Acted ? fire(part, playerAt, isLocked) : available},
         part);
}

void EntityLogic::intervene(const Intervention& change)
{
    if (change.flag == noId) {
        m_activity.inventory.setCount(change.item, change.count);
    } else if (const Part* flag = m_entityGraph.partOf(change.flag); flag != nullptr && flag->kind == Kind::Flag) {
        setSwitch(*flag, change.count > 0);
    }
}

} // namespace brushwalk
