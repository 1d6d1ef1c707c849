#include "runtime/parts/games/GameProfile.h"

#include "runtime/base/Text.h"
#include "runtime/parts/games/GameClues.h"
#include "runtime/parts/games/Games.h"

#include <array>

namespace brushwalk {
namespace {

/// What each of `bindableClasses` does: as the like class of `generic`, with no spawnflags, which are the game's own.
const StockClass* boundClass(std::string_view binding)
{
    static const std::vector<StockClass> classes = [] {
        std::vector<StockClass> made{{"solid", Stock::Wall}, {"volume"}, {"spawn"}};
        made.push_back({"kill", Stock::Hurt, {Trait::Deadly}});
        made.push_back({"item", Stock::Key});
        for (const auto& [name, like] : {std::pair("door", "func_door"),
                                         {"button", "func_button"},
                                         {"lift", "func_plat"},
                                         {"train", "func_train"},
                                         {"breakable", "func_breakable"},
                                         {"trigger", "trigger_multiple"},
                                         {"teleporter", "trigger_teleport"},
                                         {"push", "trigger_push"},
                                         {"exit", "trigger_changelevel"},
                                         {"relay", "trigger_relay"},
                                         {"counter", "trigger_counter"}}) {
            StockClass& bound = made.emplace_back(*genericGame().find(like));
            bound.name = name;
            bound.flags.clear();
        }
        return made;
    }();
    const auto found = std::ranges::find(classes, binding, &StockClass::name);
    return found == classes.end() ? nullptr : &*found;
}

} // namespace

int StockClass::flagFor(Trait trait) const
{
    const auto found = std::ranges::find(flags, trait, &std::pair<int, Trait>::second);
    return found == flags.end() ? 0 : found->first;
}

std::string_view StockClass::keyFor(std::string_view usual) const
{
    const auto found = std::ranges::find(aliases, usual, &std::pair<std::string_view, std::string_view>::first);
    return found == aliases.end() ? usual : found->second;
}

double StockClass::defaultOf(std::string_view key) const
{
    const auto found = std::ranges::find(defaults, key, &std::pair<std::string_view, double>::first);
    return found == defaults.end() ? 0 : found->second;
}

double GameProfile::extentAlong(const Bounds& drawn, const Vec3& direction) const
{
    const Vec3 size = drawn.size() + sizeMargin;
    // The game's Y is our -Z.
    return sumsSides ? glm::dot(glm::abs(direction), size) : std::abs(glm::dot(direction * Vec3{1, 1, -1}, size));
}

Vec3 GameProfile::anchorOf(const Bounds& drawn, const Vec3& origin) const
{
    if (trainAnchor != Anchor::Minimum) {
        return trainAnchor == Anchor::Origin ? origin : drawn.center();
    }
    return Vec3{drawn.min.x, drawn.min.y, drawn.max.z} - Vec3{1, 1, -1} * (sizeMargin / 2);
}

const StockClass* GameProfile::find(std::string_view className) const
{
    const auto found =
        std::ranges::find_if(classes, [&](const StockClass& each) { return matchesClass(each.name, className); });
    return found == classes.end() ? nullptr : &*found;
}

const StockClass* GameProfile::find(const Entity& entity) const
{
    if (entity.definition().form != Form::Imported) {
        return nullptr;
    }
    return entity.playsAs.empty() ? find(entity.className) : boundClass(entity.playsAs);
}

const StockClass* GameProfile::classFor(Stock stock, std::optional<Trait> trait) const
{
    const auto found = std::ranges::find_if(
        classes, [&](const StockClass& each) { return each.stock == stock && (!trait || each.isAlways(*trait)); });
    return found == classes.end() ? nullptr : &*found;
}

void games::replaceClasses(GameProfile& game, std::vector<StockClass> classes)
{
    for (StockClass& each : classes) {
        if (const auto same = std::ranges::find(game.classes, each.name, &StockClass::name);
            same != game.classes.end()) {
            *same = std::move(each);
        } else {
            game.classes.insert(game.classes.begin(), std::move(each));
        }
    }
}

std::span<const GameProfile> gameProfiles()
{
    static const std::array profiles{games::quake(),    games::hexen2(), games::quake2(), games::quake3(),
                                     games::halfLife(), games::doom3(),  games::generic()};
    return profiles;
}

const GameProfile* gameNamed(std::string_view name)
{
    const auto found = std::ranges::find(gameProfiles(), name, &GameProfile::name);
    return found == gameProfiles().end() ? nullptr : &*found;
}

const GameProfile& genericGame()
{
    return gameProfiles().back();
}

const GameProfile& gameOf(const Map& map)
{
    const bool isGuessed = map.game().name.empty() && isImport(map);
    const GameProfile* const game = gameNamed(isGuessed ? GameClues(map).guess().name : map.game().name);
    return game != nullptr ? *game : genericGame();
}

} // namespace brushwalk
