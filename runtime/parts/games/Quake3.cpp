#include "runtime/parts/games/Games.h"

// Quake 3, and Doom 3, which has its tool textures.

namespace brushwalk::games {
namespace {

/// For faces whose shader is not at hand.
std::vector<std::pair<std::string_view, ToolTexture>> shaderTools()
{
    using enum ToolTexture;
    std::vector<std::pair<std::string_view, ToolTexture>> tools{{"%common/botclip", Nothing},
                                                                {"%common/monsterclip", Nothing},
                                                                {"%common/monster_clip", Nothing},
                                                                {"%common/nodrop", Nothing},
                                                                {"%common/donotenter", Nothing},
                                                                {"%common/lightgrid", Nothing},
                                                                {"%common/trig%", Nothing},
                                                                {"%editor/aas%", Nothing},
                                                                {"%common/aas%", Nothing},
                                                                {"%common/shadow%", Nothing},
                                                                {"%common/areaportal", AreaPortal},
                                                                {"%common/%portal", Hint},
                                                                {"%editor/%portal", Hint},
                                                                {"%common/%clip%", Clip},
                                                                {"%common/nodraw%", NoDraw},
                                                                {"%common/watercaulk", Liquid},
                                                                {"%common/slimecaulk", Liquid},
                                                                {"%common/lavacaulk", Liquid},
                                                                {"%common/caulk%", Hidden},
                                                                {"%fog%", Fog},
                                                                {"%fogs/%", Fog},
                                                                {"%liquids/%", Liquid},
                                                                {"%water", Liquid}};
    std::ranges::copy(quake().tools, std::back_inserter(tools));
    return tools;
}

} // namespace

GameProfile quake3()
{
    using enum Stock;
    using enum Trait;
    constexpr double frame = 0.05;
    return {.name = "quake3",
            .title = "Quake 3",
            .player = R"({"preset": "quake3"})",
            .restartsOnDeath = false,
            .readsGravity = true,
            .absentBy = {"notfree", "notq3a"},
            .gameType = "ffa",
            .hasDelays = false,
            .ignoresCaseOfNames = true,
            .sizeMargin = 2,
            .takesZeroLip = true,
            .trainAnchor = GameProfile::Anchor::Origin,
            .hasOriginBrushes = true,
            .contentsIn = ContentsIn::Quake3Names,
            .tools = shaderTools(),
            .triggerTexture = "common/trigger",
            .originTexture = "common/origin",
            .arrivalGap = 1,
            .classes = {
                {"func_door",
                 Door,
                 {OpensInFront, NamedWaits},
                 {{1, StartsOpen}, {4, Crusher}},
                 {{"speed", 400}, {"wait", 2}, {"lip", 8}, {"dmg", 2}},
                 frame},
                {"func_button", Button, {OpensOnTouch}, {}, {{"speed", 40}, {"wait", 1}, {"lip", 4}}},
                {"func_plat", Plat, {NamedWaits}, {}, {{"speed", 200}, {"wait", 1}, {"lip", 8}}},
                {"func_train", Train, {}, {}, {{"speed", 100}}},
                {"path_corner", PathCorner, {SetsSpeed}},
                {"func_rotating", Rotating, {}, {{4, AboutX}, {8, AboutY}}, {{"speed", 100}}},
                {"func_bobbing", Bobbing, {}, {{1, AboutX}, {2, AboutY}}, {{"speed", 4}, {"height", 32}}},
                {"func_static", Wall},
                {"func_pendulum", Unsimulated},
                {"func_timer", Unsimulated},
                {"target_push", Unsimulated},
                {"target_laser", Unsimulated},
                {"trigger_multiple", Trigger, {}, {}, {{"wait", 0.5}}},
                {"target_delay", Relay, {DelayIsWait}, {}, {{"wait", 1}}},
                {"target_relay", Relay, {}, {{1, NoTouch}, {2, NoTouch}}},
                {"trigger_always", Auto, {}, {}, {{"delay", 0.3}}},
                {"trigger_teleport", Teleporter, {}, {{1, NoTouch}}, {{"exitSpeed", 400}, {"feet", -23}}},
                {"target_teleporter", Teleporter, {ActsWhenFired}, {}, {{"exitSpeed", 400}, {"feet", -23}}},
                {"misc_teleporter_dest", Destination},
                {"target_position", Destination, {Aimed}},
                {"trigger_push", Push, {Aimed}},
                {"trigger_hurt", Hurt, {}, {{1, StartsOff}, {2, Toggles}, {16, Slow}}, {{"dmg", 5}}, 0.1},
                {"target_kill", Hurt, {ActsWhenFired, Deadly}},
                {"item_*", Pickup},
                {"weapon_*", Pickup},
                {"ammo_*", Pickup},
                {"holdable_*", Pickup},
            }};
}

GameProfile doom3()
{
    using enum Stock;
    using enum Trait;
    return {
        .name = "doom3",
        .title = "Doom 3",
        .player = R"({"preset": "quake3", "mins": [-16, 0, -16], "maxs": [16, 74, 16], "eyeHeight": 68,
                      "crouchFactor": 0.5135, "walkSpeed": 220, "crouchSpeedFactor": 0.3636, "stepHeight": 16,
                      "jumpHeight": 48, "gravity": 1066, "fatalFallSpeed": 806})",
        .spawnHeight = 0,
        .absentBy = {"not_medium"},
        .nameKey = "name",
        .hasNumberedTargets = true,
        .nextMapKey = "nextMap",
        .lockKeys = {"requires"},
        .ignoresCaseOfNames = true,
        .damagePrefix = "damage_triggerhurt_",
        .takesZeroLip = true,
        .hasRotations = true,
        .contentsIn = ContentsIn::Doom3Names,
        .tools = shaderTools(),
        .triggerTexture = "textures/common/trigmulti",
        .classes =
            {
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
                 {},
                 {},
                 {{"speed", 4}, {"height", 32}},
                 0,
                 {{"x_axis", AboutX}, {"y_axis", AboutY}}},
                {"func_static", Wall, {Toggles}, {}, {}, 0, {{"hide", StartsOff}, {"noclipmodel", Passable}}},
                {"func_mover", Unsimulated},
                {"func_elevator", Unsimulated},
                {"func_pendulum", Unsimulated},
                {"trigger_multiple",
                 Trigger,
                 {},
                 {},
                 {{"wait", 0.5}},
                 0,
                 {{"noTouch", NoTouch}, {"noClient", NoTouch}, {"triggerFirst", StartsOff}, {"removeItem", Spends}}},
                {"trigger_once",
                 Trigger,
                 {Once},
                 {},
                 {},
                 0,
                 {{"noTouch", NoTouch}, {"noClient", NoTouch}, {"triggerFirst", StartsOff}, {"removeItem", Spends}}},
                {"trigger_relay", Relay, {}, {}, {}, 0, {{"removeItem", Spends}}},
                {"trigger_count", Counter, {}, {}, {{"count", 1}}},
                {"trigger_hurt", Hurt, {}, {}, {{"dmg", 10}}, 1},
                {"info_player_teleport", Teleporter, {ActsWhenFired, LeadsToItself}, {}, {{"exitSpeed", 300}}},
                {"target_endLevel", Exit, {ActsWhenFired}},
                {"item_key*", Key},
                {"item_*", Pickup},
                {"weapon_*", Pickup},
                {"monster_*", Monster},
            },
        .nullClass = "target_null"};
}

} // namespace brushwalk::games
