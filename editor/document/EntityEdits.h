#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// The one entity that the selection is about: selected itself, or through brushes that all belong to it. Else null.
const Entity* entityInHand(const Document& document);
/// The entities that are selected, themselves or through any of their brushes. By rising id.
std::vector<Id> entitiesInHand(const Document& document);

/// An imported entity's name stays in its `targetname`. Walks know a spawn by its own name, so a spawn's moves there.
void setName(const Map& map, Entity& entity, const std::string& name);
/// A name for a new entity of the class that no other has, in the map or among `pending`.
std::string unusedName(const Map& map, const std::string& className, const MapChange& pending = {});

// Each of these is one undo step.

/// Adds and selects a point entity or, for a class that is made of brushes, one with a box that stands on the position.
Result<void> addEntity(Document& document, const std::string& className, const Vec3& position, double yaw);

/// Makes the selected brushes one entity of the class, or part of the world for an empty name. If they are all of one
/// entity's brushes, that entity keeps its id, name and properties. An entity that loses its last brush goes.
void setClassOfBrushes(Document& document, const std::string& className);

/// Targets, connections and needs that name the entity are renamed too, unless another entity still has the old name.
void rename(Document& document, Id entity, const std::string& name);

/// As `rename`, for each in turn.
void renameAll(Document& document, std::span<const Id> entities, const std::string& name);

/// Calls `aim` with the name of `target`, which gets one if it has none.
Result<void> setTargetTo(Document& document, Id target,
                         const std::function<Result<void>(const std::string& name)>& aim);

/// An invalid value is refused with a message that names the key. With no value the key is removed.
Result<void> setEntityProperty(Document& document, Id entity, const std::string& key,
                               const std::optional<std::string>& json);

/// The JSON that an entity's key is to have; empty to remove the key.
using ValueFor = std::function<std::optional<std::string>(const Entity&)>;
/// If one of them refuses its value, none is changed.
Result<void> setEntitiesProperty(Document& document, std::span<const Id> entities, const std::string& key,
                                 const ValueFor& valueFor);

} // namespace brushwalk
