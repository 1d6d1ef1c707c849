#pragma once

#include "editor/document/Pieces.h"

namespace brushwalk {

/// The selection as a `.bwmap` of its own, for the clipboard.
std::string selectionAsText(const Document& document);
/// The point under the selection's middle that becomes a prefab's origin, about which its instances turn.
Vec3 footOfSelection(const Document& document);
/// The selection for a file in this folder, moved so that its foot is the origin.
std::string selectionAsPrefab(const Document& document, const std::filesystem::path& folder);
/// The map's look, with the other map's texture sources added for the materials that it lacks.
Look lookAfterPasting(const Map& map, const Map& pasted);

/// The selection as a Quake `.map`, for other editors.
std::string selectionAsQuakeText(const Document& document);

/// The objects of a `.bwmap`, or of all or part of a Quake-family `.map`. `source` names the text in messages.
Result<Map> parsePasted(std::string_view text, const std::string& source, const GameChoice& game = {});

/// Adds and selects copies of a map's objects, in the open group or the current layer, as one undo step.
Result<void> paste(Document& document, const Map& pasted, const Vec3& offset);

/// The bounds of all that `paste` would add.
Bounds pastedBounds(const Map& pasted);

} // namespace brushwalk
