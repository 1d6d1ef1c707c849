#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The flags that a brush would store. A patch derives them from its material's name and its owner, as in Quake 3.
/// Terrain is solid whatever its material.
struct PatchFlags {
    PatchFlags(const Map& map, const Patch& patch);

    /// A patch encloses nothing, so that of a liquid has neither `water` nor `lava`.
    Contents contents = contents::solid;
    Surface surface = Surface::Normal;
    /// WorldPart, Model or Volume.
    Role role = Role::WorldPart;
    Collide collide = collide::meshes;
    bool omitted = false;
};

} // namespace brushwalk
