#pragma once

#include "editor/formats/merge/MergeSide.h"

// Before a merge, one id must mean one object on all sides.

namespace brushwalk::merging {

/// Gives each object that was written without an id that of the base's object which it stands for, or a fresh one.
/// `isAncestor` says that the side was made from `base`, so that an unlike object in the same place is an edit of it.
void numberAsInBase(Side& side, const Side& base, FreshIds& ids, bool isAncestor);

/// Renumbers what they added under an id that we gave to something else. `base` is null when there is none. Unless it
/// is exact, an object may be missing from it, so two that are alike are taken for versions of the same.
void separateIds(const Side* base, bool isBaseExact, const Side& ours, Side& theirs, FreshIds& ids,
                 std::vector<std::string>& notes);

} // namespace brushwalk::merging
