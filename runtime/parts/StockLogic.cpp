#include "runtime/parts/StockSource.h"

#include <array>

namespace brushwalk {
namespace {

/// Whether it waits for a global state that only another level could set.
bool waitsForever(const StockSource& keys)
{
    const std::string state = keys.has(Trait::ReadsGlobals) ? keys.text("globalstate") : "";
    return !state.empty() && std::ranges::none_of(keys.source.map.entities(), [&](const auto& entry) {
        return !StockKeys(keys.game(), *entry.second).has(Trait::ReadsGlobals) &&
               entry.second->properties.text("globalstate") == state;
    });
}

Part stockRelay(const StockSource& keys)
{
    Part part = keys.begin(Part::Kind::Trigger);
    part.volume.clear();
    part.wait = keys.has(Trait::Once) ? endless : 0;
    part.message = keys.text("message");
    if (constexpr int toggles = 2; keys.has(Trait::HasState) && keys.number("triggerstate") != toggles) {
        part.toWalls = keys.number("triggerstate") == 0 ? Action::Disable : Action::Enable;
    }
    if (keys.has(Trait::NeedsItem)) {
        part.needs.push_back({.name = ItemName(keys.text("item"))});
        part.spends = true;
    }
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
        part.firesAtStart = !waitsForever(keys);
        return part;
    case Stock::Sequence:
        return sequence(keys);
    case Stock::Master:
        part = keys.begin(Part::Kind::Flag);
        part.volume.clear();
        part.isMaster = true;
        part.inputs.assign(waitsForever(keys) ? 1 : 0, noId);
        return part;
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
        part.startsOn = part.isMaster ? part.inputs.empty() : part.startsOn;
    }
}

} // namespace brushwalk
