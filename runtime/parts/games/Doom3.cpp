#include "runtime/parts/games/Games.h"

namespace brushwalk::games {
namespace {

std::vector<StockClass> doom3Bodies()
{
    using enum Stock;
    using enum Trait;
    std::vector<StockClass> classes{
        {"func_door",
         Door,
         {OpensInFront, ActsOnWaking},
         {},
         {{"speed", 400}, {"wait", 3}, {"lip", 8}},
         0,
         {{"start_open", StartsOpen},
          {"no_touch", NoTouch},
          {"toggle", Toggles},
          {"toggle", NoTouch},
          {"crusher", Crusher},
          {"locked", StartsOff},
          {"removeItem", Spends}}},
        {"func_plat", Plat, {}, {}, {{"speed", 100}, {"wait", 1}, {"lip", 8}}, 0, {{"no_touch", NoTouch}}},
        {"func_rotating",
         Rotating,
         {StartsOff, Toggles},
         {},
         {{"speed", 100}},
         0,
         {{"start_on", StartsOn}, {"x_axis", AboutX}, {"y_axis", AboutY}}},
        {"func_bobbing",
         Bobbing,
         {ScalesWithPeriod},
         {},
         {{"speed", 4}, {"height", 32}},
         0,
         {{"x_axis", AboutX}, {"y_axis", AboutY}}},
        {"func_static",
         Wall,
         {Toggles},
         {},
         {},
         0,
         {{"hide", StartsOff}, {"noclipmodel", Passable}, {"gui", FiresUnseen}}},
        {.name = "func_elevator",
         .stock = Car,
         .defaults = {{"floor", 1}, {"move_time", 1}},
         .switches = {{"trigger", OpensOnTouch},
                      {"innerdoor", Approximate},
                      {"pauseTime", Approximate},
                      {"damage", Approximate},
                      {"gui", Approximate}}},
        {"func_riser", Riser, {}, {}, {{"time", 4}, {"height", 32}}, 0, {{"hide", PartlySimulated}}},
        {"func_pendulum",
         Pendulum,
         {AboutX, ScalesWithPeriod},
         {},
         {{"speed", 30}},
         0,
         {{"angle", Approximate}, {"rotation", Approximate}, {"damage", Approximate}}},
    };
    for (StockClass& each : classes) {
        each.always.push_back(SolidModel);
        // It goes along with the entity that this names.
        each.switches.emplace_back("bind", PartlySimulated);
        if (each.stock != Door && each.stock != Plat) {
            each.offSwitches = {{"solid", Passable}};
        }
    }
    return classes;
}

std::vector<StockClass> doom3Classes()
{
    using enum Stock;
    using enum Trait;
    const std::vector<std::pair<std::string_view, Trait>> triggerKeys{
        {"noTouch", NoTouch},   {"noClient", NoTouch},     {"triggerFirst", StartsOff},
        {"removeItem", Spends}, {"call", PartlySimulated}, {"bind", PartlySimulated}};
    const std::vector<std::pair<std::string_view, Trait>> calls{{"call", PartlySimulated}};
    const std::vector<StockClass> others{
        {"trigger_multiple", Trigger, {}, {}, {{"wait", 0.5}}, 0, triggerKeys},
        {"trigger_once", Trigger, {Once}, {}, {}, 0, triggerKeys},
        {"trigger_relay", Relay, {}, {}, {}, 0, {{"removeItem", Spends}, {"call", PartlySimulated}}},
        {"trigger_count", Counter, {}, {}, {{"count", 1}}, 0, {{"repeat", Approximate}, {"call", PartlySimulated}}},
        {.name = "trigger_hurt",
         .stock = Hurt,
         .always = {Toggles, FiresUnseen},
         .defaults = {{"dmg", 10}},
         .hurtEvery = 1,
         .switches = {{"delay", Approximate}, {"call", PartlySimulated}},
         .offSwitches = {{"on", StartsOff}}},
        {"info_player_teleport", Teleporter, {ActsWhenFired, LeadsToItself}, {}, {{"exitSpeed", 300}}},
        {"target_endLevel", Exit, {ActsWhenFired}},
        {"item_key*", Key},
        {"item_*", Pickup},
        {"weapon_*", Pickup},
        {"monster_*", Monster},
        // Only a script moves it.
        {"func_mover", Unsimulated},
        {"func_forcefield", Unsimulated},
        {"moveable_*", Unsimulated},
        {"target_null"},
        {"target_*", Scenery, {FiresUnseen}, {}, {}, 0, calls},
        {"trigger_*", Scenery, {FiresUnseen}, {}, {}, 0, calls},
        {.name = "worldspawn", .switches = calls},
    };
    std::vector<StockClass> classes = doom3Bodies();
    std::ranges::copy(others, std::back_inserter(classes));
    return classes;
}

} // namespace

GameProfile doom3()
{
    return {.name = "doom3",
            .title = "Doom 3",
            .player = R"({"preset": "quake3", "mins": [-16, 0, -16], "maxs": [16, 74, 16], "eyeHeight": 68,
                      "crouchFactor": 0.5135, "walkSpeed": 220, "crouchSpeedFactor": 0.3636, "stepHeight": 16,
                      "jumpHeight": 48, "gravity": 1066, "fatalFallSpeed": 806, "swimSpeed": 110})",
            .spawnHeight = 0,
            .absentBy = {"not_medium"},
            .nameKey = "name",
            .hasNumberedTargets = true,
            .nextMapKey = "nextMap",
            .lockKeys = {"requires"},
            .hasLevelScripts = true,
            .ignoresCaseOfNames = true,
            .damagePrefix = "damage_triggerhurt_",
            .takesZeroLip = true,
            .hasRotations = true,
            .contentsIn = ContentsIn::Doom3Names,
            .tools = quake3().tools,
            .triggerTexture = "textures/common/trigmulti",
            .classes = doom3Classes(),
            .nullClass = "target_null"};
}

} // namespace brushwalk::games
