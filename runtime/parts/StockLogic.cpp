#include "runtime/parts/StockSource.h"

#include <array>

namespace brushwalk {
namespace {

/// A global state's value after which it cannot be toggled.
constexpr int dead = 2;

/// The entities in play of one kind that have this global state, in the order of the file.
std::vector<StockKeys> sharersOf(const StockSource& keys, Stock stock)
{
    std::vector<StockKeys> sharers;
    for (const Entity* entity : inFileOrder(keys.source.map.entities())) {
        if (entity->properties.text("globalstate") == keys.text("globalstate") && !keys.source.map.isOmitted(*entity) &&
            StockKeys(keys.game(), *entity).is(stock)) {
            sharers.emplace_back(keys.game(), *entity);
        }
    }
    return sharers;
}

/// How the global state that it reads starts, in a level that is played by itself; empty if it reads none.
std::optional<bool> globalAtStart(const StockSource& keys)
{
    if (!keys.has(Trait::ReadsGlobals) || keys.text("globalstate").empty()) {
        return std::nullopt;
    }
    for (const StockKeys& setter : sharersOf(keys, Stock::Global)) {
        if (setter.has(Trait::StartsOn)) {
            return setter.number("initialstate") == 1;
        }
    }
    return false;
}

Part stockRelay(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Trigger);
    part.volume.clear();
    part.wait = keys.has(Trait::Once) ? endless : 0;
    part.message = keys.text("message");
    if (constexpr int toggles = 2; keys.has(Trait::HasState) && keys.number("triggerstate") != toggles) {
        part.sentState = keys.number("triggerstate") == 0 ? Action::Disable : Action::Enable;
    }
    if (keys.has(Trait::NeedsItem)) {
        part.needs.push_back({.name = ItemName(keys.text("item"))});
        part.spends = true;
    }
    return part;
}

/// Each master keeps its own copy of the state, and this sets them all.
Part globalSetter(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Trigger);
    part.volume.clear();
    const double mode = keys.number("triggermode");
    part.togglesTargets = mode < 0 || mode > dead;
    part.isApproximate =
        part.togglesTargets && std::ranges::any_of(sharersOf(keys, Stock::Global), [](const auto& each) {
            return each.number("triggermode") == dead || each.number("initialstate") == dead;
        });
    std::set<std::string> masters;
    for (const StockKeys& master : sharersOf(keys, Stock::Master)) {
        if (masters.insert(master.name()).second) {
            part.implied.push_back(
                {.target = master.name(), .action = mode == 0 || mode == dead ? Action::Clear : Action::Set});
        }
    }
    return part;
}

/// Most timers only play sounds, and are not in play.
std::optional<Part> timer(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Trigger);
    const auto reacts = [&](const Entity* entity) {
        return keys.game().find(*entity) != nullptr || entity->definition().behaviour != Behaviour::None;
    };
    if (std::ranges::none_of(keys.source.names.all(part.target), reacts) && part.removes.empty()) {
        return std::nullopt;
    }
    part.volume.clear();
    part.wait = std::max(ticksIn(keys.number("wait")), 1);
    part.startsOn = !keys.startsOff() && !keys.waitsToBeFired();
    part.whenFired = keys.has(Trait::Toggles) ? Part::WhenFired::Toggles : Part::WhenFired::Wakes;
    const int more = keys.has(Trait::WaitsFirst) ? ticksIn(keys.number("pausetime")) + part.delay + part.wait : 0;
    part.timerStart = std::max(ticksIn(keys.stockClass()->defaultOf("warmUp")) + more, 1);
    part.isApproximate = keys.number("random") != 0;
    return part;
}

Part sequence(const StockSource& keys)
{
    constexpr std::array<std::string_view, 6> ownKeys{"targetname", "origin", "spawnflags", "angle", "angles", "wait"};
    constexpr std::size_t mostTargets = 16;
    Part part = keys.source.begin(Part::Kind::Trigger);
    part.volume.clear();
    for (const KeyValues::Entry& entry : keys.source.entity.properties.entries()) {
        if (std::ranges::count(ownKeys, entry.key) == 0 && !entry.key.starts_with('_') &&
            part.implied.size() < mostTargets) {
            // An editor keeps two keys of one name apart with "#1".
            part.implied.push_back(
                {.target = entry.key.substr(0, entry.key.find('#')), .delay = std::max(0.0, keys.number(entry.key))});
        }
    }
    return part;
}

} // namespace

std::optional<Part> stockLogic(const StockSource& keys)
{
    Part part;
    switch (keys.stockClass()->stock) {
    case Stock::Relay:
        // A relay for one team passes nothing on in a game without teams.
        return keys.has(Trait::NoTouch) ? std::nullopt : std::optional(stockRelay(keys));
    case Stock::Counter:
        part = stockRelay(keys);
        part.count = std::max(static_cast<int>(keys.number("count")), 1);
        part.wait = endless;
        return part;
    case Stock::Auto:
        part = stockRelay(keys);
        part.firesAtStart = globalAtStart(keys).value_or(true);
        return part;
    case Stock::Sequence:
        return sequence(keys);
    case Stock::Master:
        part = keys.begin(Part::Kind::Flag);
        part.volume.clear();
        part.isMaster = true;
        part.globalState = globalAtStart(keys);
        part.inputs.assign(part.globalState ? 1 : 0, noId);
        part.sentState = part.globalState ? Action::Enable : Action::Fire;
        return part;
    case Stock::Global:
        return keys.missingKey().empty() ? std::optional(globalSetter(keys)) : std::nullopt;
    case Stock::Timer:
        return timer(keys);
    default:
        return std::nullopt;
    }
}

void wireMasters(std::span<Part> parts)
{
    // Each input has a bit of a state's count.
    constexpr std::size_t mostInputs = 30;
    for (const Part& source : parts) {
        for (const Output& output : source.outputs) {
            for (const auto& [action, target] : output.effects) {
                std::vector<Id>& inputs = parts[target].inputs;
                if (parts[target].isMaster && action == Action::Fire && inputs.size() < mostInputs &&
                    std::ranges::count(inputs, source.id) == 0) {
                    inputs.push_back(source.id);
                }
            }
        }
    }
    for (Part& part : parts) {
        part.startsOn = part.isMaster ? part.inputs.size() == (part.globalState == true ? 1U : 0U) : part.startsOn;
    }
}

} // namespace brushwalk
