#pragma once

#include "editor/tools/Viewpoint.h"
#include "runtime/scene/Overlay.h"

namespace brushwalk {

/// Handles and labels as faces that look at a perspective view, over all else and at their size in pixels.
Overlay billboardsOf(std::span<const Overlay::Tag> tags, const Viewpoint& view, const Overlay& gizmo);

} // namespace brushwalk
