#pragma once

#include "editor/document/Pieces.h"

namespace brushwalk {

/// Adds to the change the removal of each entity and group that it leaves empty.
void removeEmptiedEntities(const Map& map, MapChange& change);

// Each of these is one undo step, and acts on the selection.

/// With `copy`, a copy is transformed and selected in its place.
Result<void> transformSelection(Document& document, const QString& name, const Affine& affine, bool copy = false);
Result<void> duplicateSelection(Document& document, const Vec3& offset = Vec3{0});
/// An entity is deleted along with its last brush.
void deleteSelection(Document& document);
/// A brush is of one kind: ticking solid, window, empty, clip or hint unticks the other four. Water and lava are empty.
void setContentsFlag(Document& document, Contents flag, bool ticked);
void setCollideFlag(Document& document, Collide flag, bool ticked);

} // namespace brushwalk
