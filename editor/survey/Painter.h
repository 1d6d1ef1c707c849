#pragma once

#include "editor/survey/Atlas.h"
#include "editor/survey/Crew.h"

namespace brushwalk::surveying {

/// The walkable faces of all that never moves, where they have headroom, cut up by how they are reached.
std::vector<FloorPatch> paintFloor(const Atlas& atlas, Crew& crew);

} // namespace brushwalk::surveying
