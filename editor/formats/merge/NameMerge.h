#pragma once

#include "editor/formats/merge/MergeSide.h"

// Targets and routes refer to entities by name, and a merge must leave each aimed at what its author meant.

namespace brushwalk::merging {

/// Updates the targets and routes that `other` added, for the entities that `side` renamed.
void followRenames(const Side& base, const Side& side, Side& other);

/// Renames what they added under a name that we gave to something else, so that their button does not open our door.
void separateNames(const Side& base, const Side& ours, Side& theirs, MergedMap& report);

/// Reports each target and route that led somewhere before the merge, and no longer does.
void findBrokenReferences(const Side& ours, const Side& theirs, const Side& merged, MergedMap& report);

} // namespace brushwalk::merging
