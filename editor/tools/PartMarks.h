#pragma once

#include "editor/document/Selection.h"
#include "runtime/map/Presence.h"
#include "runtime/parts/Activity.h"
#include "runtime/scene/Overlay.h"

namespace brushwalk {

/// The parts of the selected entities and of the selected brushes' entities.
std::vector<const Part*> selectedParts(const Map& map, const EntityGraph& entityGraph, const Selection& selection);

/// The end positions and paths of movers, the throws of pushes, and arrows to targets and to what an item or a flag
/// unlocks. Those of the selection show through walls; with `markAll`, the rest that are not hidden are drawn faintly
/// too.
Overlay partMarks(const Map& map, const EntityGraph& entityGraph, const Selection& selection, bool markAll,
                  const PresenceOf& presence);

/// Where the movers among `parts` are, so many ticks into a preview in which doors open and close without end.
std::vector<PosedEntity> previewPoses(std::span<const Part* const> parts, double ticks);

/// The edges of the entity's brushes or actor in the pose.
void addGhost(Overlay& overlay, const Map& map, const PosedEntity& posed, const Overlay::Stroke& stroke);

} // namespace brushwalk
