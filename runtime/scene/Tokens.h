#pragma once

#include "runtime/map/Properties.h"
#include "runtime/scene/Overlay.h"

// The built-in shapes of entities that are seen in play, as faces in the world.

namespace brushwalk {

/// A key, a gem or a coin.
std::vector<Overlay::Fill> itemShape(const Entity& item);
/// A ring on the floor with a banner beside it, inside the checkpoint's marker.
std::vector<Overlay::Fill> checkpointShape(const Entity& checkpoint, const Bounds& marker);

} // namespace brushwalk
