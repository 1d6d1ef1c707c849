#pragma once

#include "editor/document/Document.h"
#include "runtime/sim/Walk.h"

// Each of these is one step of the document's route history.

namespace brushwalk {

/// Adds the route last, under a name that no other has.
Result<void> pinRoute(Document& document, Walk route);
/// Refused for a route that cannot be read.
Result<void> editRoute(Document& document, std::size_t index, const QString& name,
                       const std::function<void(Walk&)>& change);
void removeRoute(Document& document, std::size_t index);

/// The map's routes, following the spawns and goals that have just been renamed. `undo` is what takes that change back.
std::vector<PinnedWalk> routesAfterRenames(const Map& map, const MapChange& undo);

} // namespace brushwalk
