#include "runtime/map/ImportRules.h"
#include "runtime/parts/Activations.h"
#include "runtime/parts/PartSource.h"
#include "runtime/parts/games/StockKeys.h"

// What takes the place of an imported game's monsters and scripts.

namespace brushwalk {
namespace {

/// How far a monster may fall into a teleporter.
constexpr double monsterDrop = 256;

/// Marks the parts that something which can act would fire or remove.
std::vector<bool> servedByWiring(std::span<const Part> parts, const std::vector<bool>& standsIn)
{
    const std::vector<Activations> activations = activationsOf(parts, [&](const Part& part) {
        return part.useStandsIn ? standsIn[&part - parts.data()] : part.answersPlayer();
    });
    std::vector<bool> served(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        served[index] = served[index] || activations[index].times > 0 || activations[index].firings > 0;
        for (const Output& output :
             activations[index].times > 0 ? std::span(parts[index].outputs) : std::span<const Output>()) {
            for (const auto& [action, target] : output.effects) {
                served[target] = served[target] || action == Action::Remove;
            }
        }
    }
    return served;
}

} // namespace

bool mayBeScript(const GameProfile& game, const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    const StockClass* const known = game.find(entity);
    return definition.form == Form::Imported && definition.role != Role::WorldPart &&
           entity.properties.contains("target") &&
           (known == nullptr || known->stock == Stock::Unsimulated || known->stock == Stock::Scenery ||
            known->stock == Stock::Wall) &&
           !definition.name.starts_with("light") && definition.name != importRules().placeClass;
}

std::vector<std::string> scriptedBy(const GameProfile& game, const Entity& entity)
{
    const StockKeys keys(game, entity);
    if (keys.is(Stock::PathCorner)) {
        // So does a monster that walks its path.
        return keys.has(Trait::FiresOnPass) ? std::vector{keys.text("fires")} : std::vector<std::string>();
    }
    return mayBeScript(game, entity) ? std::vector{keys.text("target")} : std::vector<std::string>();
}

void placeMonsters(std::span<Part> parts)
{
    for (Part& monster : parts) {
        if (monster.kind != Part::Kind::Monster) {
            continue;
        }
        Bounds fall = monster.drawn;
        fall.min.y -= monsterDrop;
        const auto teleporter = std::ranges::find_if(parts, [&](const Part& each) {
            return each.kind == Part::Kind::Teleporter && each.exit &&
                   each.drawn.meets(each.dormant ? monster.drawn : fall);
        });
        if (teleporter == parts.end()) {
            continue;
        }
        const Vec3 feet{monster.drawn.center().x, monster.drawn.min.y, monster.drawn.center().z};
        monster.drawn = monster.drawn.moved(teleporter->exit->position - feet);
        monster.volume = {Collider(monster.drawn)};
        const auto isFiring = [&](const Output::Effect& effect) {
            return effect.action == Action::Fire && &parts[effect.part] == &*teleporter;
        };
        for (Part& source : teleporter->dormant ? parts : std::span<Part>()) {
            for (Output& output : source.outputs) {
                if (std::ranges::any_of(output.effects, isFiring)) {
                    output.effects.push_back({Action::Enable, static_cast<int>(&monster - parts.data())});
                    monster.startsOn = false;
                }
            }
        }
    }
}

void chooseStandIns(std::span<Part> parts)
{
    if (std::ranges::none_of(parts, &Part::useStandsIn)) {
        return;
    }
    // First come the parts that no part fires at all, since those may in turn fire the others.
    const std::vector<Activations> wired = activationsOf(parts, [](const Part&) { return true; });
    std::vector<bool> standsIn(parts.size());
    for (const bool isFirstRound : {true, false}) {
        const std::vector<bool> served = servedByWiring(parts, standsIn);
        for (std::size_t index = 0; index < parts.size(); ++index) {
            standsIn[index] = standsIn[index] || (!served[index] && (!isFirstRound || wired[index].firings == 0));
        }
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (parts[index].useStandsIn && !standsIn[index]) {
            parts[index].useStandsIn = false;
            parts[index].use = Part::Use::Never;
        }
    }
}

} // namespace brushwalk
