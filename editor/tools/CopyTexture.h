#pragma once

#include "editor/tools/Gesture.h"

// With one face selected and Alt held, its texture is copied to other faces. Shift wraps it round their edges, and
// with Ctrl they keep their own alignment.

namespace brushwalk {

bool copiesTexture(const Document& document, const Pointer& pointer);

/// To the face under the pointer, or to all of its brush, as one undo step.
void copyTextureTo(Document& document, const Pointer& pointer, bool wholeBrush);
/// To each face that the pointer passes over.
std::unique_ptr<Gesture> startCopyTexture(Document& document, const Pointer& pointer);
Overlay hoverCopyTexture(const Document& document, const Pointer& pointer);

} // namespace brushwalk
