#pragma once

#include "editor/document/Document.h"
#include "editor/modelling/Facing.h"

// The fields that the Inspector has for entities of any class. One value has one field, so a key that such a field
// stands for gets no row of its own.

namespace brushwalk {

enum class EntityField : std::uint8_t { Name, Position, Yaw, Pitch, Roll, LightColor };

bool hasField(const Map& map, const Entity& entity, EntityField field);
/// Empty for a key that is edited as itself.
std::optional<EntityField> fieldFor(const Map& map, const Entity& entity, std::string_view key);

/// The properties of its class that are ours. An imported light has its game's instead.
std::span<const PropertyKey> ownKeysOf(const Map& map, const Entity& entity);
/// The keys that it gives more than once, each of whose values is edited as itself.
std::vector<std::string> repeatedKeysOf(const Map& map, const Entity& entity);
/// Whether the key is edited in a single row, rather than by a field above or as a repeated key.
bool hasOneRow(const Map& map, const Entity& entity, std::string_view key);

/// What Name shows.
std::string nameOf(const Entity& entity);
/// Every value of the key, in their order.
std::vector<std::string> valuesOf(const Entity& entity, std::string_view key);

/// An imported entity with no key for it gets the one that its class is defined with.
void setFacingAsDefined(const Map& map, Entity& entity, const Facing& facing);

// Each of these is one undo step.

/// Refused outside the world.
Result<void> moveEntity(Document& document, Id entity, const Vec3& position);
void turnEntity(Document& document, Id entity, const Facing& facing);
/// Of an imported light, whose strength stays as it is.
void recolorLight(Document& document, Id light, Color color);
/// Of a key that is given more than once. With no value that one is removed.
void setRepeatedValue(Document& document, Id entity, const std::string& key, std::size_t index,
                      const std::optional<std::string>& value);

} // namespace brushwalk
