#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// Objects to put into a map, and the selection that goes with them.
struct Pieces {
    MapChange objects;
    Selection selection;
};

/// The selected objects as they are now, with the members of selected entities.
Pieces selectedPieces(const Document& document);
/// Copies of the same under new ids, not yet in the map.
Pieces duplicatedPieces(Document& document);

/// Refused when anything would leave the world.
Result<MapChange> movedBy(const MapChange& objects, const Vec3& offset);

/// Adds to the change the removal of each entity that it leaves without a brush.
void removeEmptiedEntities(const Map& map, MapChange& change);

// Each of these is one undo step, and acts on the selection.

Result<void> moveSelection(Document& document, const Vec3& offset);
Result<void> duplicateSelection(Document& document, const Vec3& offset = Vec3{0});
/// An entity goes with its last brush.
void deleteSelection(Document& document);
/// Turns the selected markers about their own upright axes.
void turnSelection(Document& document, double degrees);
/// A brush is of one kind: ticking solid, window, empty, clip or hint unticks the other four. Water and lava are empty.
void setContentsFlag(Document& document, Contents flag, bool ticked);
void setCollideFlag(Document& document, Collide flag, bool ticked);
void setMaterial(Document& document, const std::string& material);

/// Adds and selects a spawn with a name that no other has.
Result<void> addSpawn(Document& document, const Vec3& feet, double yaw);

} // namespace brushwalk
