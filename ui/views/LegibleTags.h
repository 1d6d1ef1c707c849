#pragma once

#include "editor/tools/Viewpoint.h"
#include "runtime/collision/CollisionWorld.h"
#include "runtime/scene/Overlay.h"

namespace brushwalk {

/// Those of many labels that a view has room for, none over another. In perspective they are the nearest that no wall
/// hides, and a flat view shows none until it is zoomed in.
std::vector<Overlay::Tag> legibleTags(std::span<const Overlay::Tag> tags, const Viewpoint& view,
                                      const CollisionWorld& world);

} // namespace brushwalk
