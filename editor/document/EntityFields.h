#pragma once

#include "editor/document/Document.h"
#include "runtime/map/Facing.h"

// The fields that the Inspector has for entities of any class. One value has one field, so a key that such a field
// stands for gets no row of its own.

namespace brushwalk {

enum class EntityField : std::uint8_t { Name, Position, Yaw, Pitch, Roll, LightColor };

bool hasField(const Map& map, const Entity& entity, EntityField field);
/// Empty for a key that is edited as itself.
std::optional<EntityField> fieldFor(const Map& map, const Entity& entity, std::string_view key);

/// The properties that we define for the entity's class. An imported light has its game's keys instead.
std::span<const PropertyKey> ownKeysOf(const Map& map, const Entity& entity);
/// The keys that it gives more than once, each of whose values is edited as itself.
std::vector<std::string> repeatedKeysOf(const Map& map, const Entity& entity);
/// Whether the key is edited in a single row, rather than by a field above or as a repeated key.
bool hasOneRow(const Map& map, const Entity& entity, std::string_view key);

/// The text of the Inspector's Name field.
std::string nameOf(const Entity& entity);
/// Every value of the key, in their order.
std::vector<std::string> valuesOf(const Entity& entity, std::string_view key);

/// Stands for a number in which several entities differ.
inline constexpr double mixedNumber = std::numeric_limits<double>::quiet_NaN();
/// With `mixedNumber` where they differ.
Vec3 sharedParts(const Vec3& a, const Vec3& b);
Vec3 filledFrom(const Vec3& mixed, const Vec3& own);

/// Sets the facing. An imported entity that has no facing key gets the one that its class's definition lists.
void setFacingAsDefined(const Map& map, Entity& entity, const Facing& facing);

// Each of these is one undo step.

void editEntities(Document& document, const QString& name, std::span<const Id> ids,
                  const std::function<void(Entity&)>& change);
/// Refused outside the world. Along an axis that is `mixedNumber`, each stays where it is.
Result<void> moveEntities(Document& document, std::span<const Id> ids, const Vec3& position);
Result<void> moveEntity(Document& document, Id entity, const Vec3& position);
void turnEntity(Document& document, Id entity, const Facing& facing);
/// Sets an imported light's colour, and keeps its brightness.
void recolorLight(Document& document, Id light, Color color);
/// Sets one value of a key that is given more than once or, with no value, removes that one.
void setRepeatedValue(Document& document, Id entity, const std::string& key, std::size_t index,
                      const std::optional<std::string>& value);

} // namespace brushwalk
