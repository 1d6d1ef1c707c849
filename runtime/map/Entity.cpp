#include "runtime/map/Entity.h"

#include "runtime/base/Text.h"
#include "runtime/map/AnimatedKeys.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Properties.h"

#include <algorithm>

namespace brushwalk {
namespace {

using namespace classColors;

constexpr Color logicColor{255, 130, 205};
constexpr Color goalColor{250, 200, 60};

EntityClass own(std::string_view name, Role role, Color color, Behaviour behaviour, Form form, std::string_view help,
                std::span<const PropertyKey> keys = {})
{
    return {name, role, color, 0, behaviour, form, help, keys};
}

/// The first match wins.
std::vector<EntityClass> makeClasses()
{
    using enum Behaviour;
    std::vector<EntityClass> classes{
        own("spawn", Role::Spawn, spawnColor, None, Form::Point, "A place where play can start."),
        own("goal", Role::Volume, goalColor, Goal, Form::PointOrBrushes, "Reached when the player touches it.",
            goalKeys()),
        own("item", Role::Marker, goalColor, Item, Form::Point, "A key, gem or coin that the player picks up.",
            itemKeys()),
        own("checkpoint", Role::Volume, {70, 215, 190}, Checkpoint, Form::PointOrBrushes,
            "Once it is touched, the player respawns here.", checkpointKeys()),
        own("counter", Role::Marker, logicColor, Counter, Form::Point,
            "Fires its target once it has been fired so many times.", counterKeys()),
        own("relay", Role::Marker, logicColor, Relay, Form::Point,
            "Passes a firing on, after a delay or on a condition.", relayKeys()),
        own("flag", Role::Marker, logicColor, Flag, Form::Point,
            "A named switch that other entities can need. Firing sets it.", flagKeys()),
        own("actor", Role::Actor, {222, 126, 96}, Patrol, Form::Point, "A box or some spheres that stand or patrol.",
            actorKeys()),
        own("destination", Role::Marker, markerColor, None, Form::Point, "Where a teleporter leads, or a push aims."),
        own("sign", Role::Marker, {225, 228, 235}, Sign, Form::Point, "Text that is shown in play. It blocks nothing.",
            signKeys()),
        own("light", Role::Marker, lightColor, None, Form::Point,
            "A lamp that shines all round or, with a cone, as a spot light. It casts shadows.", lightKeys()),
        own("sound", Role::Marker, {120, 190, 255}, None, Form::Point,
            "Heard from where it is, by a player within its range.", soundKeys()),
        own("prop", Role::Marker, {196, 170, 130}, None, Form::Point,
            "A model that is only scenery. It blocks nothing, or blocks as its box or its convex hull.", propKeys()),
        own("instance", Role::WorldPart, {110, 170, 255}, None, Form::Point,
            "A prefab that follows its file. A double click edits it in place, and every copy changes.",
            instanceKeys()),
        own("door", Role::Model, modelColor, Door, Form::Brushes,
            "Slides or swings open when the player is near, or when fired.", doorKeys()),
        own("button", Role::Model, modelColor, Button, Form::Brushes, "Moves in when pressed, and fires its target.",
            buttonKeys()),
        own("platform", Role::Model, modelColor, Platform, Form::Brushes,
            "A lift, elevator or train: shuttles, rides a path or spins, and carries the player.", platformKeys()),
        own("animated", Role::Model, modelColor, Platform, Form::Brushes,
            "Moves and rotates through keyframes, and carries the player.", animatedKeys()),
        own("trigger", Role::Volume, volumeColor, Trigger, Form::Brushes, "Fires its target when the player enters it.",
            triggerKeys()),
        own("teleporter", Role::Volume, {176, 120, 250}, Teleporter, Form::Brushes,
            "Sends the player to a destination.", teleporterKeys()),
        own("push", Role::Volume, {80, 220, 230}, Push, Form::Brushes, "A jump pad: throws the player.", pushKeys()),
        own("kill", Role::Volume, {240, 70, 70}, Kill, Form::Brushes, "Kills the player who enters it.", killKeys()),
        own("forbidden", Role::Volume, volumeColor, None, Form::Brushes,
            "Marks a place that the player must never reach."),
        own("accepted", Role::Marker, worldColor, None, Form::Point,
            "Marks a finding of the survey as intended. It does nothing in play.", acceptedKeys()),
        own("group", Role::WorldPart, {120, 200, 190}, None, Form::Group,
            "Selected and moved as one. A double click opens it."),
        own("layer", Role::WorldPart, worldColor, None, Form::Layer, "Hidden, locked or left out as one."),
    };
    std::ranges::copy(importRules().classes, std::back_inserter(classes));
    return classes;
}

/// Whether two letters are swapped, or one is left out or doubled. No game's class names differ by so little.
bool isSlipOfTheFingers(std::string_view word, std::string_view meant)
{
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(word, meant).in1 - word.begin());
    const std::string_view typed = word.substr(same);
    const std::string_view rest = meant.substr(same);
    const bool swaps = typed.size() == rest.size() && typed.size() >= 2 && typed[0] == rest[1] && typed[1] == rest[0] &&
                       typed.substr(2) == rest.substr(2);
    const bool omits = !rest.empty() && typed == rest.substr(1);
    const bool doubles = same > 0 && typed.starts_with(word[same - 1]) && typed.substr(1) == rest;
    return swaps || omits || doubles;
}

} // namespace

const PropertyKey* EntityClass::key(std::string_view keyName) const
{
    const auto found = std::ranges::find(keys, keyName, &PropertyKey::name);
    if (found != keys.end()) {
        return &*found;
    }
    return keyName == connectionsKey().name ? &connectionsKey() : nullptr;
}

std::span<const EntityClass> entityClasses()
{
    static const std::vector<EntityClass> classes = makeClasses();
    return classes;
}

std::span<const EntityClass> bindableClasses()
{
    using enum Behaviour;
    static const std::vector<EntityClass> classes{{"spawn", Role::Spawn, spawnColor},
                                                  importedClass("volume", Role::Volume, None),
                                                  importedClass("solid", Role::Model, None),
                                                  importedClass("door", Role::Model, StockMover),
                                                  importedClass("button", Role::Model, StockMover),
                                                  importedClass("lift", Role::Model, StockMover),
                                                  importedClass("train", Role::Model, StockMover),
                                                  importedClass("breakable", Role::Model, None),
                                                  importedClass("trigger", Role::Volume, None),
                                                  importedClass("teleporter", Role::Volume, None),
                                                  importedClass("push", Role::Volume, None),
                                                  importedClass("kill", Role::Volume, None),
                                                  importedClass("exit", Role::Volume, StockExit),
                                                  importedClass("item", Role::Marker, StockKey),
                                                  importedClass("relay", Role::Marker, None),
                                                  importedClass("counter", Role::Marker, None)};
    return classes;
}

const EntityClass* bindableClassNamed(std::string_view name)
{
    const auto found = std::ranges::find(bindableClasses(), name, &EntityClass::name);
    return found == bindableClasses().end() ? nullptr : &*found;
}

bool matchesClass(std::string_view pattern, std::string_view name)
{
    if (pattern.ends_with('*')) {
        pattern.remove_suffix(1);
        name = name.substr(0, pattern.size());
    }
    return equalIgnoringCase(name, pattern);
}

const EntityClass& Entity::definition() const
{
    const EntityClass& builtIn = entityClassNamed(className);
    const bool isAuthors = !playsAs.empty() && (builtIn.isProp() || builtIn.isInstance());
    const EntityClass& named = isAuthors ? entityClassNamed({}) : builtIn;
    const EntityClass* const binding =
        playsAs.empty() || named.form != Form::Imported ? nullptr : bindableClassNamed(playsAs);
    return binding != nullptr ? *binding : named;
}

const EntityClass& entityClassNamed(std::string_view name)
{
    static constexpr EntityClass unknown;
    const std::span<const EntityClass> classes = entityClasses();
    const auto found =
        std::ranges::find_if(classes, [&](const EntityClass& candidate) { return matchesClass(candidate.name, name); });
    return found == classes.end() ? unknown : *found;
}

std::string_view classMistakenFor(std::string_view name)
{
    const std::string_view matched = entityClassNamed(name).name;
    if (!matched.empty() && !matched.ends_with('*')) {
        return {};
    }
    const std::string word = lowerCase(name);
    std::vector<std::string_view> names;
    for (const EntityClass& known : entityClasses()) {
        if (known.role == Role::WorldPart || known.name.ends_with('*')) {
            continue;
        }
        if (isSlipOfTheFingers(word, known.name)) {
            return known.name;
        }
        // Games have classes of their own, and a "floor" is no misspelt "door".
        const bool startsAlike = word.contains(known.name.substr(0, 2)) ||
                                 (word.size() == known.name.size() && word.front() == known.name.front() &&
                                  word.ends_with(known.name.substr(2)));
        if (matched.empty() && !known.name.contains('_') && startsAlike) {
            names.push_back(known.name);
        }
    }
    return nearestName(name, names);
}

Bounds actorBounds(const Entity& actor)
{
    return ActorShape(actor).boundsAfter();
}

std::uint32_t actorUserFlags(const Entity& actor)
{
    return Properties(actor).mask("userFlags");
}

} // namespace brushwalk
