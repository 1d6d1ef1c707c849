#include "runtime/parts/Activity.h"

#include <utility>

namespace brushwalk {
namespace {

/// Where an output of the former part is among those of the edited one; empty if it has gone.
std::optional<int> successorOf(int output, const Part* former, const Part* edited)
{
    if (former == nullptr || edited == nullptr) {
        return std::nullopt;
    }
    if (output == 0 || former->outputs.size() == edited->outputs.size()) {
        return output;
    }
    const auto found = std::ranges::find(edited->outputs.begin() + 1, edited->outputs.end(),
                                         former->outputs[output].connection, &Output::connection);
    return found == edited->outputs.end() ? std::nullopt
                                          : std::optional(static_cast<int>(found - edited->outputs.begin()));
}

/// An item that is renamed while it is held stays held.
void followRenamedItems(const EntityGraph& former, const EntityGraph& entityGraph, Inventory& inventory)
{
    for (const Part& old : former.parts()) {
        const int held = old.kind == Part::Kind::Item ? inventory.countOf(old.item.text()) : 0;
        const Part* const part = held > 0 ? entityGraph.partOf(old.id) : nullptr;
        if (part != nullptr && part->kind == old.kind &&
            std::ranges::count(entityGraph.parts(), old.item, &Part::item) == 0) {
            inventory.setCount(old.item, 0);
            inventory.add(part->item, held);
        }
    }
}

} // namespace

void Activity::adopt(const EntityGraph& former, const EntityGraph& entityGraph)
{
    const Activity before = std::exchange(*this, {.tick = tick, .inventory = inventory, .gravityScale = gravityScale});
    for (const Part& part : entityGraph.parts()) {
        const Part* const old = former.partOf(part.id);
        const bool isSameKind = old != nullptr && old->kind == part.kind;
        const bool goesOn = isSameKind && old->dormant == part.dormant &&
                            PartState::atStart(*old).phase == PartState::atStart(part).phase;
        PartState state = goesOn ? before.stateOf(*old) : PartState::atStart(part);
        if (part.kind == Part::Kind::Door) {
            state.clock = state.phase == PartState::Phase::Open ? part.track.duration()
                                                                : std::min(state.clock, part.track.duration());
        }
        store(part, state);
        if (isSameKind && old->startsOn == part.startsOn) {
            setOn(part, before.isOn(*old));
        }
        checkpoint = isSameKind && before.checkpoint == part.id ? part.id : checkpoint;
    }
    const auto successor = [&](Id part, int output) {
        return successorOf(output, former.partOf(part), entityGraph.partOf(part));
    };
    for (Firing firing : before.firings) {
        if (const std::optional<int> output = successor(firing.source, firing.output)) {
            firing.output = *output;
            firings.push_back(firing);
        }
    }
    for (const auto& [part, old] : before.spent) {
        if (const std::optional<int> output = successor(part, old)) {
            spent.emplace_back(part, *output);
        }
    }
    std::ranges::sort(spent);
    std::ranges::copy_if(before.contacts, std::back_inserter(contacts),
                         [&](const Contact& contact) { return entityGraph.partOf(contact.part) != nullptr; });
    followRenamedItems(former, entityGraph, inventory);
}

} // namespace brushwalk
