#pragma once

#include "ui/workspace/Workspace.h"

class QMimeData;

namespace brushwalk {

/// What is dragged from the Prefabs and Models docks: a file's whole path and, for a model, how its prop collides.
inline constexpr const char* fileMimeType = "application/x-brushwalk-file";
inline constexpr const char* collisionMimeType = "application/x-brushwalk-collision";

/// Places what is dropped from those. False if it came from elsewhere.
bool placeFromShelf(Workspace& workspace, const QMimeData& carried, const Pointer& pointer);

} // namespace brushwalk
