#pragma once

#include "editor/tools/Gesture.h"

// The arrows and squares in the middle of the selection. They have the same size in every view.

namespace brushwalk {

/// In the colour of the shown axis that lies along one of ours.
Color axisColor(int axis);

/// The gizmo as this view alone shows it; empty when there is none.
Overlay moveGizmoIn(const Workbench& bench, const Viewpoint& view, const std::optional<Pointer>& hovering);
/// Lines along which the handle under the pointer would move the selection.
Overlay hoverMoveGizmo(const Workbench& bench, const Pointer& pointer);
/// With Ctrl it moves a copy. Null when the pointer is on no handle.
std::unique_ptr<Gesture> startGizmoMove(Workbench& bench, const Pointer& pointer);

} // namespace brushwalk
