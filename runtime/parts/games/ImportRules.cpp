#include "runtime/map/ImportRules.h"

#include <algorithm>

// This file is built into the map's library, and so may include nothing from above that.

namespace brushwalk {
namespace {

std::vector<EntityClass> importedClasses()
{
    using enum Behaviour;
    using namespace classColors;
    return {
        {"info_player_start", Role::Spawn, spawnColor},
        {"info_player_deathmatch", Role::Spawn, spawnColor, 1},
        {"worldspawn", Role::WorldPart, worldColor},
        {"func_group", Role::WorldPart, worldColor},
        {"func_detail*", Role::WorldPart, worldColor},
        {"light*", Role::Marker, lightColor},
        importedClass("info_null", Role::Volume, None),
        importedClass("info_notnull", Role::Volume, None),
        importedClass("func_areaportal", Role::Volume, None),
        importedClass("func_door", Role::Model, StockMover),
        importedClass("func_door_secret", Role::Model, StockMover),
        importedClass("func_door_rotating", Role::Model, StockMover),
        importedClass("func_rotating", Role::Model, StockMover),
        importedClass("func_button", Role::Model, StockMover),
        importedClass("func_plat", Role::Model, StockMover),
        importedClass("func_train", Role::Model, StockMover),
        importedClass("func_bobbing", Role::Model, StockMover),
        importedClass("func_water", Role::Model, StockMover),
        importedClass("func_*", Role::Model, None),
        importedClass("trigger_multiple", Role::Volume, None),
        importedClass("trigger_once", Role::Volume, None),
        importedClass("trigger_secret", Role::Volume, None),
        importedClass("trigger_relay", Role::Volume, None),
        importedClass("trigger_counter", Role::Volume, None),
        importedClass("trigger_teleport", Role::Volume, None),
        importedClass("trigger_push", Role::Volume, None),
        importedClass("trigger_hurt", Role::Volume, None),
        importedClass("trigger_changelevel", Role::Volume, StockExit),
        importedClass("trigger_*", Role::Volume, None),
        importedClass("target_changelevel", Role::Marker, StockExit),
        importedClass("target_relay", Role::Marker, None),
        importedClass("misc_teleporter", Role::Marker, None),
        importedClass("item_key*", Role::Marker, StockKey),
        importedClass("key_*", Role::Marker, StockKey),
        importedClass("puzzle_piece", Role::Marker, StockKey),
        importedClass("monster_*", Role::Marker, None),
        importedClass("item_*", Role::Marker, None),
        importedClass("weapon_*", Role::Marker, None),
    };
}

/// As Quake 3's stock shaders have it.
std::vector<PatchRule> patchRules()
{
    using enum PatchRule::Match;
    const std::vector<std::string_view> tools{
        "botclip",   "monsterclip", "monster_clip",  "trigger",    "nodr",       "donotenter",
        "lightgrid", "hint",        "skip",          "origin",     "watercaulk", "slimecaulk",
        "lavacaulk", "areaportal",  "clusterportal", "antiportal", "visportal"};
    constexpr Contents glow = contents::empty | contents::translucent;
    constexpr Contents liquid = glow | contents::wavy;
    return {
        {"common/", Start, tools, 0, Surface::Hidden},
        {"", Start, tools, 0, Surface::Hidden},
        {"common/", Anywhere, {"clip"}, contents::clip, Surface::Hidden},
        {"", Whole, {"clip"}, contents::clip, Surface::Hidden},
        {"common/", Start, {"caulk"}, contents::solid, Surface::Hidden},
        {"", Start, {"caulk"}, contents::solid, Surface::Hidden},
        {"liquids/", Start, {""}, liquid},
        {std::nullopt, End, {"water"}, liquid},
        {std::nullopt, Start, {"*", "!", "waterfall"}, liquid},
        {std::nullopt, Anywhere, {"flare"}, glow},
        // Elsewhere a beam is a girder, and a flame may be carved in a wall.
        {"sfx/", Anywhere, {"flame", "beam", "fog", "glow"}, glow},
        {std::nullopt, Start, {"sky"}, contents::solid, Surface::Sky},
        {"skies/", Start, {""}, contents::solid, Surface::Sky},
    };
}

/// As Quake's compilers have it. Its textures are dark, and its players turn the brightness up.
LightRules lightRules()
{
    return {.fullValue = 130,
            .usualValue = 300,
            .value = {"light", "_light"},
            .color = {"_color", "color", "_light"},
            .fade = {"wait"},
            .formula = {"delay"},
            .marks = {"light", "_light", "_color"},
            .cone = {"angle"},
            .halfCone = {"_cone2", "_cone"},
            .usualCone = 40,
            .radiusAtTarget = {"radius"},
            .pitch = {"pitch"},
            .spotClass = "light_spot",
            .flags = {"spawnflags"},
            .smooth = {"_phong"},
            .ambient = {"_minlight", "light", "_ambient", "ambient"},
            .sun = {"_sunlight", "_sun_light"},
            .skyDome = {"_sunlight2"},
            .sunColor = {"_sunlight_color", "_sun_color"},
            .sunAngles = {"_sun_mangle", "_sunlight_mangle"}};
}

} // namespace

const ArrivalRule* ImportRules::arrivalsIn(std::string_view game) const
{
    const auto found = std::ranges::find(arrivals, game, &ArrivalRule::game);
    return found == arrivals.end() ? nullptr : &*found;
}

const ImportRules& importRules()
{
    static const ImportRules rules{
        .games = {"quake", "hexen2", "quake2", "quake3", "halflife", "doom3", "generic"},
        .arrivals = {{"quake2", "info_player_start", "targetname"}},
        .classes = importedClasses(),
        .patches = patchRules(),
        .passableEnding = "_illusionary",
        .lights = lightRules(),
        .triggerStart = "trigger_",
        .placeClass = "info_null",
        .alongAngle = {"func_door", "func_door_secret", "func_water", "func_button", "door", "button", "push"},
        .alongAngleUnlessAimed = {"trigger_push"},
        .alwaysLevel = {"func_door_secret"},
        .facedByMangle = {"info_intermission"}};
    return rules;
}

} // namespace brushwalk
