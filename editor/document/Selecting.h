#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// What clicks on all the editable objects that pass the test would select.
Selection editableWhere(const Document& document, const std::function<bool(Id)>& test);

/// The faces of editable brushes that lie in the face's plane and are joined to it.
FaceSelection surfaceAround(const Document& document, const FaceRef& face);
FaceSelection facesOf(const Brush& brush);

// Each of these is one undo step.

void selectAll(Document& document);
void invertSelection(Document& document);
/// Selects what the selected brushes touch or, with `inside`, wholly contain, and deletes those brushes.
void selectWithBrushes(Document& document, bool inside);
// These find objects inside closed groups too, so that they can be changed together.
void selectByMaterial(Document& document, const std::string& material);
void selectByContents(Document& document, Contents flag);
void selectByClass(Document& document, const std::string& className);

void hideSelection(Document& document);
void isolateSelection(Document& document);
void lockSelection(Document& document);
/// Layers stay as they are.
void showAll(Document& document);
void unlockAll(Document& document);

} // namespace brushwalk
