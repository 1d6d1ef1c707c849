#pragma once

#include "editor/document/Document.h"
#include "editor/tools/Viewpoint.h"

namespace brushwalk {

struct Pick {
    Id id = noId;
    Vec3 point{0};
    Vec3 normal{worldUp};
    /// The face that was hit, if the object is a brush.
    int face = noFace;
    double distance = 0;
};

/// The editable objects under the pointer, best first: the nearest in perspective, the smallest in a flat view.
std::vector<Pick> pickAll(const Document& document, const Pointer& pointer, bool lockedToo = false);
std::optional<Pick> pickFirst(const Document& document, const Pointer& pointer);

/// The entity under the pointer, itself or through a brush of its own; `noId` for none.
Id pickEntity(const Document& document, const Pointer& pointer);

/// The selected object under the pointer. In perspective it must not be behind an opaque brush.
std::optional<Pick> pickSelected(const Document& document, const Pointer& pointer);

/// The face of a selected brush under the pointer; or one that cannot be seen, when the pointer is near its edge.
std::optional<Pick> pickSelectedFace(const Document& document, const Pointer& pointer);

/// Where a new object goes in perspective: on the nearest brush, else at height 0, else a little way from the eye.
Pick pickSurface(const Document& document, const Pointer& pointer);

/// The face of a brush under the pointer: the nearest brush's in every view, since a face is picked by its looks.
std::optional<Pick> pickFace(const Document& document, const Pointer& pointer);

} // namespace brushwalk
