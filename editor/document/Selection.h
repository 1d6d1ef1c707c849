#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The ids of brushes and entities. A selected entity brings its brushes with it.
using Selection = std::set<Id>;

std::vector<const Brush*> brushesIn(const Map& map, const Selection& selection);
std::vector<const Entity*> entitiesIn(const Map& map, const Selection& selection);
/// Whether the object is selected, itself or through its entity.
bool covers(const Map& map, const Selection& selection, Id id);
Bounds boundsOf(const Map& map, const Selection& selection);
/// Every brush, and every entity that has a place or brushes.
Selection everythingIn(const Map& map);

} // namespace brushwalk
