#pragma once

#include "runtime/map/MapFile.h"

// Merges two people's versions of a map by object, where version control would go by line.

namespace brushwalk {

struct MergedMap {
    /// The merged map. It has our side of each conflict, and keeps theirs in a layer that is left out of play.
    std::string text;
    /// A sentence for each thing that both sides changed in different ways.
    std::vector<std::string> conflicts;
    /// A sentence for each thing that was renamed, renumbered or brought back so that both sides fit.
    std::vector<std::string> notes;
};

struct MapVersion {
    std::string text;
    /// For messages.
    std::string file;
    /// False for a base that was pieced together from conflict marks. It already has what was merged by line.
    bool isExact = true;
};

/// With an empty `base`, whatever either side has is kept, and every difference in one object is a conflict.
Result<MergedMap> mergeMaps(const MapVersion& base, const MapVersion& ours, const MapVersion& theirs);

/// Whether it is the layer in which a merge has kept their side of its conflicts.
bool holdsMergeConflicts(const Entity& entity);

} // namespace brushwalk
