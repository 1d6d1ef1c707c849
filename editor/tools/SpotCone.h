#pragma once

#include "editor/tools/Gesture.h"
#include "runtime/map/Lights.h"

namespace brushwalk {

/// The outline of a spot light's cone. One of ours has a handle on its axis that aims it, and four on its rim.
Overlay coneMarks(const PointLight& light, bool hasHandles);

/// Null unless the pointer is on a handle of the one selected spot light.
std::unique_ptr<Gesture> startDragCone(Workbench& bench, const Pointer& pointer);
Overlay hoverDragCone(const Workbench& bench, const Pointer& pointer);
const Entity* onlySelectedSpotLight(const Document& document);

} // namespace brushwalk
