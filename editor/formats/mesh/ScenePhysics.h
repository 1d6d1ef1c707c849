#pragma once

#include "editor/formats/mesh/MeshScene.h"

namespace brushwalk {

/// Gives the map's scene a shape for all that blocks or senses the player, each directly under its body, which is the
/// only place where Godot looks. No body has a mesh of its own. Throws ReadFailure when cancelled.
void addPhysics(MeshScene& scene, const Map& map, const Progress& progress = {});

} // namespace brushwalk
