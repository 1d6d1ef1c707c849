#include "runtime/parts/games/Games.h"

// Quake, and the generic profile that is made from it.

namespace brushwalk::games {

GameProfile quake()
{
    using enum Stock;
    using enum Trait;
    return {.name = "quake",
            .title = "Quake",
            .player = R"({"preset": "quake", "crouchFactor": 1, "crouchSpeedFactor": 1, "swimDepth": 0.5,
                      "airStep": "inWater"})",
            .levelGravity = {{"e1m8", 100}},
            .slimeDamage = 4,
            .notInSinglePlayer = 512,
            .notInDeathmatch = 2048,
            .killtargetSkipsTarget = true,
            .itemBox = Bounds{{-16, -18, -16}, {16, 38, 16}},
            .itemDrop = 256,
            .sumsSides = false,
            .velocityCap = 2000,
            .tools = {{"*%", ToolTexture::Liquid},
                      {"sky%", ToolTexture::Sky},
                      {"%skies/%", ToolTexture::Sky},
                      {"skip", ToolTexture::Hidden},
                      {"null", ToolTexture::Hidden},
                      {"bevel", ToolTexture::Hidden},
                      {"hint", ToolTexture::Hint},
                      {"hintskip", ToolTexture::Hint},
                      {"clip", ToolTexture::Clip},
                      {"origin", ToolTexture::Nothing}},
            .classes = {
                // The field that opens a door is made while doors are linked.
                {"func_door",
                 Door,
                 {OpensNear, NamedWaits, LinksByTouch, UnlocksOnTouch, Spends},
                 {{1, StartsOpen}, {4, Unlinked}, {4, NoTouch}, {8, GoldKey}, {16, SilverKey}, {32, Toggles}},
                 {{"speed", 100}, {"wait", 3}, {"lip", 8}, {"dmg", 2}},
                 everyFrame},
                {"func_door_secret",
                 SecretDoor,
                 {},
                 {{1, Once}, {2, FirstLeft}, {4, FirstDown}, {16, Shootable}},
                 {{"wait", 5}, {"dmg", 2}},
                 0.5},
                {"func_button", Button, {OpensOnTouch}, {}, {{"speed", 40}, {"wait", 1}, {"lip", 4}}},
                {"func_plat", Plat, {NamedStartsUp}, {}, {{"speed", 150}, {"wait", 3}, {"lip", 8}}},
                {"func_train", Train, {NamedWaits}, {}, {{"speed", 100}, {"dmg", 2}}, 0.5},
                {"path_corner", PathCorner},
                {"func_wall", Wall},
                // A level that is played by itself begins with no rune.
                {"func_bossgate", Wall},
                {"func_episodegate", Wall, {StartsOff}},
                {"func_illusionary*", Scenery, {Passable}},
                {"func_detail_illusionary", Scenery, {Passable}},
                {"trigger_multiple", Trigger, {Faced}, {{1, NoTouch}}, {{"wait", 0.2}}},
                {"trigger_once", Trigger, {Faced, Once}, {{1, NoTouch}}},
                {"trigger_secret", Trigger, {Faced, Once}, {{1, NoTouch}}},
                {"trigger_onlyregistered", Trigger, {Once}},
                {"trigger_relay", Relay},
                {"trigger_counter", Counter, {}, {{1, Silent}}, {{"count", 2}}},
                {"trigger_teleport", Teleporter, {NamedWaits}, {}, {{"exitSpeed", 300}, {"feet", 3}}},
                {"info_teleport_destination", Destination},
                {"trigger_push", Push, {}, {{1, Once}}, {{"speed", 1000}}},
                {"trigger_hurt", Hurt, {}, {}, {{"dmg", 5}}, 1},
                {.name = "trigger_changelevel", .stock = Exit, .requiredKey = "map"},
                {"trigger_monsterjump"},
                {"trigger_setskill"},
                {"item_key1", Key, {Unique}},
                {"item_key2", Key, {Unique}},
                {"item_*", Pickup},
                {"weapon_*", Pickup},
                {"monster_*", Monster},
            }};
}

/// The names and flags that mods and other engines have taken from Quake and Quake 2.
GameProfile generic()
{
    using enum Stock;
    using enum Trait;
    GameProfile game = quake();
    game.name = "generic";
    game.title = "Generic";
    game.player = R"({"preset": "quake", "swimDepth": 0.5})";
    // Many engines have a spawn's origin at the feet.
    game.spawnLift = 24;
    game.levelGravity.clear();
    game.slimeDamage = 0;
    game.tools.emplace(game.tools.begin(), "!%", ToolTexture::Liquid);
    game.notInSinglePlayer = 0;
    game.notInDeathmatch = 0;
    game.killtargetSkipsTarget = false;
    game.sumsSides = true;
    game.resumesTrains = true;
    game.velocityCap = 0;
    game.itemBox.reset();
    std::erase_if(game.tools, [](const auto& tool) { return tool.second == ToolTexture::Sky; });
    game.tools.emplace_back("sky", ToolTexture::Sky);
    game.skyTexture = "sky";
    game.nullClass = "";
    std::erase_if(game.classes, [](const StockClass& each) { return each.name.ends_with("gate"); });
    StockClass door{"func_door",
                    Door,
                    {OpensNear, NamedWaits, LinksByTouch, UnlocksOnTouch, Spends},
                    {{1, StartsOpen},
                     {2, Reversed},
                     {4, Unlinked},
                     {8, GoldKey},
                     {16, SilverKey},
                     {32, Toggles},
                     {32, Crusher},
                     {64, AboutX},
                     {128, AboutY}},
                    {{"speed", 100}, {"wait", 3}, {"lip", 8}, {"distance", 90}}};
    StockClass rotating = door;
    rotating.name = "func_door_rotating";
    rotating.stock = RotatingDoor;
    replaceClasses(game, {std::move(door),
                          std::move(rotating),
                          {"func_rotating",
                           Rotating,
                           {NamedWaits, Toggles},
                           {{1, StartsOn}, {2, Reversed}, {4, AboutX}, {8, AboutY}},
                           {{"speed", 100}}},
                          {"trigger_push", Push, {Aimed}, {{1, Once}}, {{"speed", 1000}}},
                          {"func_breakable", Breakable},
                          {"func_ladder", Scenery, {Ladder}}});
    game.classes.push_back({"target_relay", Relay});
    game.classes.push_back({"misc_teleporter", Teleporter, {Pad, NamedWaits}, {}, {{"exitSpeed", 300}, {"feet", -14}}});
    game.classes.push_back({"misc_teleporter_dest", Destination, {}, {}, {{"feet", -14}}});
    for (StockClass& each : game.classes) {
        each.hurtEvery = 0;
        each.requiredKey = {};
    }
    return game;
}

} // namespace brushwalk::games
