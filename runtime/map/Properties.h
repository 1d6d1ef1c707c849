#pragma once

#include "runtime/base/Problem.h"
#include "runtime/geometry/Pose.h"
#include "runtime/map/Entity.h"
#include "runtime/map/Logic.h"

namespace brushwalk {

struct Sphere {
    Vec3 center{0};
    double radius = 0;

    bool operator==(const Sphere&) const = default;
};

/// Reads an entity's properties as its class defines them. An absent or invalid value reads as the default. Every name
/// must be one of the class's keys.
class Properties {
public:
    /// `size` is that of the entity's brushes, on which some defaults depend. The entity must outlive this.
    explicit Properties(const Entity& entity, const Vec3& size = Vec3{0}) : m_entity(entity), m_size(size) {}

    /// The value in use, of any type.
    std::string json(std::string_view name) const;
    double number(std::string_view name) const;
    Vec3 vector(std::string_view name) const;
    bool isOn(std::string_view name) const;
    /// Of a text, a target or a choice; a choice is spelt as the class spells it.
    std::string text(std::string_view name) const;
    std::uint32_t mask(std::string_view name) const;
    std::vector<Vec3> path(std::string_view name) const;
    std::vector<Sphere> spheres(std::string_view name) const;
    Color color(std::string_view name) const;
    /// Empty for a class without the key.
    std::vector<Need> needs() const;
    std::vector<Connection> connections() const;
    Renames wiring() const;

    /// False while the key's condition leaves it without effect.
    bool matters(const PropertyKey& key) const;

private:
    const PropertyKey& keyNamed(std::string_view name) const;
    template <typename Read>
    auto read(std::string_view name, const Read& convert) const;

    const Entity& m_entity;
    Vec3 m_size;
};

/// The entity with the key set to the JSON value. An invalid value is refused with a message that names the key.
Result<Entity> withProperty(Entity entity, std::string_view key, const std::string& json);
/// Refused if the default does not suit the other properties.
Result<Entity> withoutProperty(Entity entity, std::string_view key);

/// Throws a ReadFailure at the line if the entity is an actor whose box is inside out.
void checkActorBox(const Entity& entity, int line);

/// The name under which the player holds an item or an imported key; empty for any other entity.
std::string inventoryNameOf(const Entity& entity);

/// How an item or an imported key looks without a model.
struct ItemLook {
    enum class Shape : std::uint8_t { Key, Gem, Coin };

    explicit ItemLook(const Entity& item);

    Shape shape = Shape::Key;
    Color color;
    double scale = 1;
};

/// An actor's collision shape, scaled but neither turned nor moved.
struct ActorShape {
    explicit ActorShape(const Entity& actor);

    Bounds box;
    /// When there are any, they take the place of the box.
    std::vector<Sphere> spheres;
    /// From this frame to where the actor stands.
    Pose stance;

    /// The box refitted to the axes, or the box around the spheres, after a further move.
    Bounds boundsAfter(const Pose& pose = {}) const;
};

/// A sign's plate, which faces +Z in its own frame.
struct SignShape {
    explicit SignShape(const Entity& sign);

    std::vector<std::string> lines;
    double lineHeight = 0;
    Bounds plate;
    Pose stance;
};

} // namespace brushwalk
