#pragma once

#include "runtime/base/KeyValues.h"
#include "runtime/geometry/Bounds.h"
#include "runtime/map/Color.h"
#include "runtime/map/Id.h"
#include "runtime/map/PropertyKey.h"

namespace brushwalk {

/// What a class means to the runtime.
enum class Role : std::uint8_t {
    /// A point that the runtime passes over. If it has brushes, they are a model.
    Marker,
    Spawn,
    Actor,
    /// Its brushes are a model: solid, and hit as the entity's own.
    Model,
    /// Its brushes never block and are not drawn in play.
    Volume,
    /// Its brushes are part of the static world.
    WorldPart,
};

/// What an entity does in play. `runtime/parts` has the function for each.
enum class Behaviour : std::uint8_t {
    None,
    Door,
    Button,
    Platform,
    Patrol,
    Trigger,
    Teleporter,
    Push,
    Kill,
    Goal,
    Sign,
    Item,
    Flag,
    Counter,
    Relay,
    Checkpoint,
    // The map's game says what an imported class does. These are all that can be told without it.
    StockMover,
    StockKey,
    StockExit,
};

/// What a designer makes an entity of.
enum class Form : std::uint8_t { Imported, Point, Brushes, PointOrBrushes, Group, Layer };

struct EntityClass {
    /// A trailing `*` matches any ending.
    std::string_view name;
    Role role = Role::Marker;
    Color color{168, 140, 216};
    /// Among spawns, lower numbers come first.
    int priority = 0;
    Behaviour behaviour = Behaviour::None;
    Form form = Form::Imported;
    std::string_view help;
    std::span<const PropertyKey> keys;

    bool canBePoint() const { return form == Form::Point || form == Form::PointOrBrushes; }
    bool canBeBrushes() const { return form == Form::Brushes || form == Form::PointOrBrushes; }
    /// Its property `model` is the path of a model.
    bool takesModel() const { return role == Role::Actor || behaviour == Behaviour::Item || isProp(); }
    bool isProp() const { return name == "prop"; }
    bool isInstance() const { return name == "instance"; }
    bool isSound() const { return name == "sound"; }
    /// The property that is the path of its model or its sound; empty for a class that has neither.
    std::string_view fileKey() const { return takesModel() ? "model" : (isSound() ? "file" : ""); }
    /// Null for a property that the class does not define.
    const PropertyKey* key(std::string_view keyName) const;
};

/// Our own classes first.
std::span<const EntityClass> entityClasses();
/// The class with this name, ignoring case; a plain marker for one that we do not know.
const EntityClass& entityClassNamed(std::string_view name);
/// What an unknown class can play as.
std::span<const EntityClass> bindableClasses();
/// Null for a name that is none of those.
const EntityClass* bindableClassNamed(std::string_view name);
/// Ignoring case. A trailing `*` in the pattern matches any ending.
bool matchesClass(std::string_view pattern, std::string_view name);
/// The class of ours that an unknown name is probably a misspelling of; otherwise empty.
std::string_view classMistakenFor(std::string_view name);

/// What an instance or a prop has found in its file. It is not saved.
struct Expansion {
    /// Why some or all of it is missing from play; empty when nothing is.
    std::string fault;
    /// Every file that it was made from, or that was looked for.
    std::vector<std::string> files;
    /// Around a prop's model, where it stands.
    std::optional<Bounds> modelBounds;

    bool operator==(const Expansion&) const = default;
};

struct Entity : Identity {
    std::string className;
    std::string name;
    /// For a spawn, the feet. Empty for an entity that is only its brushes or its properties.
    std::optional<Vec3> position;
    double yaw = 0;
    /// Left out of play and export, with all that it holds: see `Map::isOmitted`.
    bool omitted = false;
    KeyValues properties;
    KeyValues unknownKeys;
    /// The group or layer that holds it.
    Id parent = noId;
    /// One of `bindableClasses`, for an imported class that its game's profile does not know; otherwise empty.
    std::string playsAs;
    /// Empty for other classes, and until the file has been looked for.
    std::optional<Expansion> expansion;

    bool isInstance() const { return definition().isInstance(); }
    bool isProp() const { return definition().isProp(); }
    bool isGroup() const { return definition().form == Form::Group; }
    bool isLayer() const { return definition().form == Form::Layer; }
    /// Its own brushes are part of the static world, and other entities may name it as their parent.
    bool isContainer() const { return isGroup() || isLayer(); }
    const EntityClass& definition() const;
    Role role() const { return definition().role; }
    /// The name that targets know it by: its own or, if it was imported, its `targetname`.
    std::string targetName() const { return name.empty() ? properties.text("targetname").value_or("") : name; }
    /// The path of its model or its sound, as it is given; empty for none.
    std::string file() const
    {
        const std::string_view key = definition().fileKey();
        return key.empty() ? "" : properties.text(key).value_or("");
    }
    Vec3 origin() const { return position.value_or(Vec3{0}); }

    bool operator==(const Entity&) const = default;
};

/// An actor's box, turned, scaled and refitted where it stands; or the box around its spheres.
Bounds actorBounds(const Entity& actor);
std::uint32_t actorUserFlags(const Entity& actor);

} // namespace brushwalk
