#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// The nearest group or layer that holds the object; `noId` for none.
Id containerOf(const Map& map, Id id);
/// In the order of the file, without the default layer.
std::vector<const Entity*> layersOf(const Map& map);
/// What a click on the object selects: the outermost closed group that holds it, or else the object.
Id clickTarget(const Document& document, Id id);

/// Adds to the change a group around the new brushes in it, and returns its id.
Id groupNewBrushes(const Identity& identity, const std::string& name, Id container, MapChange& change);

// Each of these is one undo step.

/// Selecting one brush of an entity groups the whole entity.
void groupSelection(Document& document);
void ungroupSelection(Document& document);
/// Copies the selected groups so that an edit inside one is made in all. Anything else is grouped first.
void duplicateLinked(Document& document);
void unlinkSelection(Document& document);
/// Locks all that is outside the group.
void openGroup(Document& document, Id group);
/// Closes the innermost open group, and selects it. An instance that is edited in place is finished, if it can be.
void closeGroup(Document& document);

// For layers, `noId` is the default one.

enum class LayerFlag : std::uint8_t { Hidden, Locked, Omitted };

/// Adds a layer, and makes it the current one.
Id addLayer(Document& document);
/// The layer's contents move to the default layer.
void removeLayer(Document& document, Id layer);
void setCurrentLayer(Document& document, Id layer);
void moveSelectionToLayer(Document& document, Id layer);
bool layerHas(const Document& document, Id layer, LayerFlag flag);
/// The default layer cannot be omitted.
void setLayerFlag(Document& document, Id layer, LayerFlag flag, bool on);

} // namespace brushwalk
