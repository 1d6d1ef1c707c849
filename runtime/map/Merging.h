#pragma once

#include "runtime/map/Map.h"

// Two people who add to their own copies of a map must neither take the same ids nor write to the same lines.

namespace brushwalk {

/// For a map as it stands in its file, before it is edited. New ids then go on from a random number above the highest,
/// and new brushes and groups are saved among the others, at a line that depends on where they are in the level.
/// A second call changes nothing.
void prepareForMerging(Map& map);

/// Puts objects of one list, given by rank, in the order in which they are saved.
void orderForMerging(std::vector<const Brush*>& brushes);
void orderForMerging(std::vector<const Entity*>& entities, const Map& map);

} // namespace brushwalk
