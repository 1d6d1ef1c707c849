#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The ids of brushes, patches and entities. A selected entity brings all that it holds with it.
using Selection = std::set<Id>;

struct FaceRef {
    Id brush = noId;
    int face = 0;

    auto operator<=>(const FaceRef&) const = default;
};

using FaceSelection = std::set<FaceRef>;

/// The selected objects and all that they hold of the map's own, which is what an edit may change.
Selection withContents(const Map& map, const Selection& selection);
/// Those, and what is derived from the instances and props among them.
Selection withDerived(const Map& map, const Selection& selection);
std::vector<const Brush*> brushesIn(const Map& map, const Selection& selection);
/// Those, and the brushes of its instances and props, which are shown as selected but cannot be edited.
std::vector<const Brush*> brushesShownIn(const Map& map, const Selection& selection);
/// Whether `brushesIn` gives any; it stops at the first.
bool hasBrushesIn(const Map& map, const Selection& selection);
/// The selection's brushes that have a solid.
std::vector<const Brush*> solidsIn(const Map& map, const Selection& selection);
std::vector<const Patch*> patchesIn(const Map& map, const Selection& selection);
/// The entities that are selected directly, and not through a group.
std::vector<const Entity*> entitiesIn(const Map& map, const Selection& selection);
/// Those, and the entities that they hold.
std::vector<const Entity*> entitiesWithin(const Map& map, const Selection& selection);
/// Whether the object is selected, itself or through what holds it.
bool covers(const Map& map, const Selection& selection, Id id);
Bounds boundsOf(const Map& map, const Selection& selection);

} // namespace brushwalk
