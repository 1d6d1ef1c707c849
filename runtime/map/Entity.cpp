#include "runtime/map/Entity.h"

#include "runtime/map/Flags.h"
#include "runtime/map/Text.h"

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

constexpr Color spawnColor{88, 214, 120};
constexpr Color modelColor{120, 170, 240};
constexpr Color volumeColor{240, 150, 60};
constexpr Color lightColor{250, 224, 120};
constexpr Color worldColor{170, 176, 188};

// The first match wins.
constexpr std::array classes{
    EntityClass{"spawn", Role::Spawn, spawnColor},
    EntityClass{"actor", Role::Actor, {222, 126, 96}},
    EntityClass{"light", Role::Marker, lightColor},
    EntityClass{"destination", Role::Marker},
    EntityClass{"door", Role::Model, modelColor},
    EntityClass{"platform", Role::Model, modelColor},
    EntityClass{"goal", Role::Volume, {250, 200, 60}},
    EntityClass{"trigger", Role::Volume, volumeColor},
    EntityClass{"teleporter", Role::Volume, volumeColor},
    EntityClass{"push", Role::Volume, volumeColor},
    EntityClass{"kill", Role::Volume, volumeColor},
    EntityClass{"forbidden", Role::Volume, volumeColor},
    // Imported classes keep their names and are bound to our roles here.
    EntityClass{"info_player_start", Role::Spawn, spawnColor},
    EntityClass{"info_player_deathmatch", Role::Spawn, spawnColor, 1},
    EntityClass{"worldspawn", Role::WorldPart, worldColor},
    EntityClass{"func_group", Role::WorldPart, worldColor},
    EntityClass{"func_detail*", Role::WorldPart, worldColor},
    EntityClass{"func_areaportal", Role::Volume, volumeColor},
    EntityClass{"trigger_*", Role::Volume, volumeColor},
    EntityClass{"func_*", Role::Model, modelColor},
    EntityClass{"light*", Role::Marker, lightColor},
};

bool matches(std::string_view pattern, std::string_view name)
{
    if (pattern.ends_with('*')) {
        pattern.remove_suffix(1);
        name = name.substr(0, pattern.size());
    }
    return equalIgnoringCase(name, pattern);
}

} // namespace

const EntityClass& entityClassNamed(std::string_view name)
{
    static constexpr EntityClass unknown;
    const auto* const found =
        std::ranges::find_if(classes, [&](const EntityClass& candidate) { return matches(candidate.name, name); });
    return found == classes.end() ? unknown : *found;
}

std::string_view classMistakenFor(std::string_view name)
{
    if (!entityClassNamed(name).name.empty()) {
        return {};
    }
    std::vector<std::string_view> names;
    for (const EntityClass& known : classes) {
        // Games have classes of their own, and a "floor" is no misspelt "door".
        if (!known.name.contains('_') && lowerCase(name).contains(known.name.substr(0, 2))) {
            names.push_back(known.name);
        }
    }
    return nearestName(name, names);
}

Bounds actorBounds(const Entity& actor)
{
    const Bounds box{actor.properties.vec3("mins").value_or(Vec3{-20, 0, -20}),
                     actor.properties.vec3("maxs").value_or(Vec3{20, 175, 20})};
    return box.moved(actor.origin());
}

std::uint32_t actorUserFlags(const Entity& actor)
{
    return static_cast<std::uint32_t>(
        static_cast<std::int64_t>(actor.properties.number("userFlags").value_or(allUserFlags)));
}

} // namespace brushwalk
