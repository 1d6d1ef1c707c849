#include "runtime/parts/games/Games.h"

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
    return {
        .name = "quake3",
        .title = "Quake 3",
        .player = R"({"preset": "quake3", "swimSpeed": 160})",
        .restartsOnDeath = false,
        .readsGravity = true,
        // Its hits come as the pain of the one before wears off.
        .slimeDamage = 10 / 0.7,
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
            {.name = "path_corner",
             .stock = PathCorner,
             .always = {SetsSpeed, FiresOnPass, FiresTarget},
             .aliases = {{"fires", "target"}}},
            {"func_rotating", Rotating, {}, {{4, AboutX}, {8, AboutY}}, {{"speed", 100}}},
            {"func_bobbing", Bobbing, {}, {{1, AboutX}, {2, AboutY}}, {{"speed", 4}, {"height", 32}}},
            {"func_static", Wall},
            {"func_pendulum",
             Pendulum,
             {AboutX, Deadly},
             {},
             {{"speed", 30}},
             0,
             {{"angle", Approximate}, {"angles", Approximate}}},
            {"func_timer", Timer, {StartsOff, Toggles}, {{1, StartsOn}}, {{"wait", 1}, {"random", 1}, {"warmUp", 0.1}}},
            {"target_laser", Beam, {StartsOff}, {{1, StartsOn}}, {{"dmg", 1}}, 0.1},
            {"trigger_multiple", Trigger, {}, {}, {{"wait", 0.5}}},
            {"target_delay", Relay, {DelayIsWait}, {}, {{"wait", 1}}},
            {"target_relay", Relay, {}, {{1, NoTouch}, {2, NoTouch}, {4, Approximate}}},
            {"trigger_always", Auto, {}, {}, {{"delay", 0.3}}},
            {"trigger_teleport", Teleporter, {}, {{1, NoTouch}}, {{"exitSpeed", 400}, {"feet", -23}}},
            {"target_teleporter", Teleporter, {ActsWhenFired}, {}, {{"exitSpeed", 400}, {"feet", -23}}},
            {"misc_teleporter_dest", Destination},
            {"target_position", Destination, {Aimed}},
            {"trigger_push", Push, {Aimed}},
            {"target_push", Push, {Aimed, ActsWhenFired}, {}, {{"speed", 1000}}},
            {"trigger_hurt", Hurt, {}, {{1, StartsOff}, {2, Toggles}, {16, Slow}}, {{"dmg", 5}}, 0.1},
            {"target_kill", Hurt, {ActsWhenFired, Deadly}},
            {"item_*", Pickup},
            {"weapon_*", Pickup},
            {"ammo_*", Pickup},
            {"holdable_*", Pickup},
        }};
}

} // namespace brushwalk::games
