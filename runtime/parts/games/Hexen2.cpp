#include "runtime/parts/games/Games.h"

namespace brushwalk::games {
namespace {

using enum Stock;
using enum Trait;

/// Those of Quake's classes that work differently.
std::vector<StockClass> changedClasses()
{
    // 2 and 4 are for monsters and for things that are pushed.
    const std::vector<std::pair<int, Trait>> triggerFlags{
        {1, NoTouch}, {2, NoTouch}, {4, NoTouch}, {8, Deactivated}, {8, IgnoresFirings}, {16, Spends}, {32, Inverted}};
    const std::vector<std::pair<std::string_view, Trait>> retargets{{"nexttarget", PartlySimulated}};
    return {
        {"func_door",
         Door,
         {OpensNear, NamedWaits, LinksByTouch, UnlocksOnTouch},
         {{1, StartsOpen}, {4, Unlinked}, {4, NoTouch}, {8, Toggles}, {64, Spends}, {128, Inverted}},
         {{"speed", 100}, {"wait", 3}, {"lip", 8}, {"dmg", 2}},
         everyFrame},
        {"func_button",
         Button,
         {OpensOnTouch},
         {{1, Deactivated}, {2, NoTouch}},
         {{"speed", 40}, {"wait", 1}, {"lip", 4}},
         0,
         retargets},
        {"func_train",
         Train,
         {NamedWaits},
         {{1, Passable}, {2, Approximate}, {4, Approximate}, {8, Passable}},
         {{"speed", 100}, {"dmg", 2}},
         0.5},
        {.name = "path_corner", .stock = PathCorner, .switches = {{"mangle", Approximate}}},
        {"trigger_teleport", Teleporter, {}, {{4, Deactivated}, {8, Deactivated}}, {{"exitSpeed", 300}, {"feet", 27}}},
        {"trigger_multiple", Trigger, {Faced}, triggerFlags, {{"wait", 0.2}}, 0, retargets},
        {"trigger_once", Trigger, {Faced, Once}, triggerFlags},
        {.name = "trigger_relay", .stock = Relay, .switches = retargets},
        {"trigger_counter",
         Counter,
         {},
         {{1, Silent}, {2, Approximate}, {8, Deactivated}},
         {{"count", 2}},
         0,
         {{"wait", Approximate}}},
        {"trigger_hurt", Hurt, {}, {}, {{"dmg", 1000}}, 1},
        // It is played as Quake's. Its own throws only a player who is on the ground, and always upwards too.
        {"trigger_push", Push, {Approximate}, {{1, Once}}, {{"speed", 1000}}},
    };
}

std::vector<StockClass> ownClasses()
{
    const std::vector<std::pair<int, Trait>> switcherFlags{{1, Once}, {2, NoTouch}, {8, Deactivated}};
    return {
        {"puzzle_piece", Key, {Unique}, {{1, StartsOff}, {4, Approximate}}},
        {"breakable_brush", Breakable, {}, {{64, NeverShot}}},
        {"func_door_rotating",
         RotatingDoor,
         {OpensNear, NamedWaits, LinksByTouch, UnlocksOnTouch},
         {{1, StartsOpen},
          {2, Reversed},
          {4, Unlinked},
          {4, NoTouch},
          {32, Toggles},
          {8, Toggles},
          {8, Spends},
          {16, Inverted},
          {64, AboutX},
          {128, AboutY}},
         {{"speed", 100}, {"wait", 3}, {"dmg", 2}},
         everyFrame,
         {{"cnt", Approximate}, {"flags2", Approximate}},
         {{"distance", "flags"}}},
        {"func_rotating",
         Rotating,
         {StartsOff, Toggles},
         {{1, StartsOn}, {2, Reversed}, {4, AboutX}, {8, AboutY}, {16 | 32 | 64 | 128, Approximate}},
         {{"speed", 100}},
         0,
         {{"lifetime", Approximate}, {"flags2", Approximate}}},
        {"func_newplat",
         Shuttle,
         {},
         {{1, Reversed}, {2, Returns}, {4, Loops}},
         {{"speed", 150}, {"wait", 3}, {"dmg", 1}},
         everyFrame},
        {"func_crusher",
         Piston,
         {},
         {{1, Once}, {2 | 8, Approximate}, {4, StartsOpen}},
         {{"speed", 150}, {"dmg", 10}},
         everyFrame},
        {"trigger_activate", Trigger, {Faced, TogglesTargets}, switcherFlags, {{"wait", 0.2}}},
        {"trigger_deactivate", Trigger, {Faced, DisablesTargets}, switcherFlags, {{"wait", 0.2}}},
        {"trigger_interval", Timer, {NamedWaits}, {}, {{"wait", 5}, {"warmUp", 0.1}}},
        {"func_angletrigger", Unsimulated},
        {"func_rotating_movechain", Unsimulated},
        {"brush_pushable", Unsimulated},
        {"obj_catapult*", Unsimulated},
        {"puzzle_static_piece", Scenery, {FiresUnseen}},
        {"trigger_attack", Scenery, {FiresUnseen}},
        {"trigger_crosslevel*", Scenery, {FiresUnseen}},
        {"trigger_message_transfer", Scenery, {FiresUnseen}},
        {"trigger_combination_assign", Scenery, {FiresUnseen}},
        {"trigger_counter_reset", Scenery, {FiresUnseen}},
        {"trigger_check", Scenery, {FiresUnseen}},
        {"trigger_quake", Scenery, {FiresUnseen}},
        {"func_pressure", Scenery, {FiresUnseen}},
    };
}

} // namespace

GameProfile hexen2()
{
    GameProfile game = quake();
    game.name = "hexen2";
    game.title = "Hexen 2";
    game.player = R"({"preset": "quake", "swimDepth": 0.5, "airStep": "inWater"})";
    game.levelGravity.clear();
    game.spawnHeight = -1;
    game.notInSinglePlayer = 0x2000 | 0x20000;
    game.notInDeathmatch = 0x8000;
    game.killtargetSkipsTarget = false;
    game.lockKeys = {"puzzle_piece_1", "puzzle_piece_2", "puzzle_piece_3", "puzzle_piece_4"};
    // It breaks up on arriving, or it cuts whatever touches it.
    game.unsimulatedValues = {{"wait", -2}, {"dmg", -1}};
    game.hasOriginBrushes = true;
    game.itemBox.reset();
    std::erase_if(game.classes,
                  [](const StockClass& each) { return each.stock == Key || each.name.ends_with("gate"); });
    replaceClasses(game, changedClasses());
    std::ranges::move(ownClasses(), std::back_inserter(game.classes));
    return game;
}

} // namespace brushwalk::games
