#pragma once

#include "runtime/geometry/Bounds.h"
#include "runtime/map/Color.h"
#include "runtime/map/Id.h"
#include "runtime/map/KeyValues.h"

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

struct EntityClass {
    /// A trailing `*` matches any ending.
    std::string_view name;
    Role role = Role::Marker;
    Color color{168, 140, 216};
    /// Among spawns, lower numbers come first.
    int priority = 0;
};

/// The class with this name, ignoring case; a plain marker for one that we do not know.
const EntityClass& entityClassNamed(std::string_view name);
/// The class of ours that an unknown name is probably a misspelling of; otherwise empty.
std::string_view classMistakenFor(std::string_view name);

struct Entity : Identity {
    std::string className;
    std::string name;
    /// For a spawn, the feet. Empty for an entity that is only its brushes or its properties.
    std::optional<Vec3> position;
    double yaw = 0;
    /// Left out of play and export, with its brushes.
    bool omitted = false;
    KeyValues properties;
    KeyValues unknownKeys;

    const EntityClass& definition() const { return entityClassNamed(className); }
    Role role() const { return definition().role; }
    Vec3 origin() const { return position.value_or(Vec3{0}); }

    bool operator==(const Entity&) const = default;
};

/// An actor's box, where it stands.
Bounds actorBounds(const Entity& actor);
std::uint32_t actorUserFlags(const Entity& actor);

} // namespace brushwalk
