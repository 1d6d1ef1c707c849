#include "runtime/review/LogicLog.h"

#include "runtime/base/Text.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {
namespace {

/// A step that comes again this soon extends its entry, so that a ring of relays does not fill the log.
constexpr std::int64_t repeatTicks = ticksPerSecond / 2;

std::string deedOf(const Part& part, const LogicStep& step, const Activity& activity)
{
    switch (step.action) {
    case Action::Enable:
        return "enabled";
    case Action::Disable:
        return "disabled";
    case Action::Remove:
        return "removed";
    default:
        break;
    }
    const PartState::Phase phase = activity.stateOf(part).phase;
    switch (part.kind) {
    case Part::Kind::Door: {
        const bool opens = phase == PartState::Phase::Opening || phase == PartState::Phase::Open;
        return part.firesWhenOpen ? "pressed" : (opens ? "opens" : "closes");
    }
    case Part::Kind::Runner:
        return phase == PartState::Phase::Halted ? "stops" : "starts";
    case Part::Kind::Flag:
        return step.action == Action::Clear ? "now off" : "now on";
    case Part::Kind::Item:
        return "picked up";
    case Part::Kind::Monster:
        return "defeated";
    case Part::Kind::Goal:
    case Part::Kind::Checkpoint:
        return "reached";
    case Part::Kind::Trigger:
        return part.count > 1 ? std::to_string(part.count) + " of " + std::to_string(part.count) + ": fires" : "fires";
    default:
        return "acts";
    }
}

std::string resultOf(const Simulation& simulation, const LogicStep& step)
{
    const Part& part = *simulation.entityGraph().partOf(step.target);
    switch (step.reaction) {
    case Reaction::Acted:
        return deedOf(part, step, simulation.state().activity);
    case Reaction::Counted:
        return std::to_string(step.detail) + " of " + std::to_string(part.count);
    case Reaction::Unchanged:
        return part.kind == Part::Kind::Item && step.source == noId ? "left: the player holds one already"
                                                                    : "no change: it is so already";
    case Reaction::Resting:
        return "ignored: it has just acted, and is not ready again";
    case Reaction::Spent:
        return "ignored: it acts only once";
    case Reaction::Locked:
        return "locked: it needs " + describe(part.needs.at(step.detail));
    case Reaction::Disabled:
        return "ignored: it is disabled";
    case Reaction::Removed:
        return "ignored: it is gone";
    case Reaction::Dormant:
        return "ignored: it works only just after it is fired";
    case Reaction::Unsuited:
        return "ignored: " + inQuotes(nameOf(step.action)) + " means nothing to it";
    case Reaction::ConnectionSpent:
        return "not sent: the connection acts only once";
    case Reaction::Overloaded:
        return "not sent: " + std::to_string(EntityLogic::mostPending) + " firings are on their way already";
    case Reaction::Misaddressed:
        return "not sent: nothing has that name";
    case Reaction::Unheard:
        return "not sent: " + inQuotes(nameOf(step.action)) + " means nothing to what has that name";
    }
    return {};
}

std::string targetOf(const Simulation& simulation, const LogicStep& step)
{
    if (step.reaction != Reaction::Misaddressed && step.reaction != Reaction::Unheard) {
        return labelOf(*simulation.map().entity(step.target));
    }
    const Part& source = *simulation.entityGraph().partOf(step.source);
    return inQuotes(step.detail == 0 ? source.target : source.outputs[step.detail].connection.target);
}

} // namespace

std::string LogicEntry::ticks() const
{
    return std::to_string(tick) + (lastTick > tick ? "-" + std::to_string(lastTick) : "");
}

void LogicLog::add(const Simulation& simulation)
{
    const std::int64_t tick = simulation.state().tick;
    const Map& map = simulation.map();
    for (const LogicStep& step : simulation.logic()) {
        const std::array key{step.source,
                             step.target,
                             static_cast<Id>(step.on),
                             static_cast<Id>(step.action),
                             static_cast<Id>(step.reaction),
                             Id{step.detail}};
        const auto [latest, isNew] = m_latest.try_emplace(key, m_entries.size());
        if (!isNew && m_entries[latest->second].lastTick + repeatTicks >= tick) {
            m_entries[latest->second].lastTick = tick;
            continue;
        }
        latest->second = m_entries.size();
        const bool isPlayer = step.source == noId;
        const std::string signal = step.on == Signal::Activate ? "" : ", on " + std::string(nameOf(step.on));
        m_entries.push_back(
            {tick, tick, step, isPlayer ? "player" : labelOf(*map.entity(step.source)) + signal,
             std::string(isPlayer ? "activate" : nameOf(step.action)) + " " + targetOf(simulation, step),
             resultOf(simulation, step)});
    }
    for (const Event& event : simulation.events()) {
        if (event.isDeath() || event.kind == Event::Kind::Reset) {
            m_entries.push_back({tick,
                                 tick,
                                 {.target = event.checkpoint},
                                 "player",
                                 event.isDeath() ? "die" : "restart",
                                 describe(event, simulation)});
        }
    }
}

void LogicLog::add(const Simulation& simulation, const Intervention& change)
{
    const std::int64_t tick = simulation.state().tick;
    if (const Entity* flag = simulation.map().entity(change.flag)) {
        m_entries.push_back({tick,
                             tick,
                             {.target = flag->id},
                             "tester",
                             (change.count > 0 ? "set " : "clear ") + labelOf(*flag),
                             change.count > 0 ? "now on" : "now off"});
        return;
    }
    const bool gives = change.count > simulation.state().activity.inventory.countOf(change.item.text());
    m_entries.push_back({tick,
                         tick,
                         {},
                         "tester",
                         (gives ? "give " : "take ") + inQuotes(change.item.text()),
                         "the player holds " + std::to_string(change.count)});
}

void LogicLog::truncate(std::int64_t tick)
{
    while (!m_entries.empty() && m_entries.back().tick > tick) {
        m_entries.pop_back();
    }
    for (LogicEntry& entry : m_entries) {
        entry.lastTick = std::min(entry.lastTick, tick);
    }
    m_latest.clear();
}

} // namespace brushwalk
