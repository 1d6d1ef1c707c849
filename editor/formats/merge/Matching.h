#pragma once

#include "editor/formats/merge/MergeSide.h"

// Before a merge, one id or one name must mean one thing on all sides. `notes` gains a sentence for each change.

namespace brushwalk::merging {

/// Gives each object that was written without an id that of the base's object which it stands for, or a fresh one.
/// `isAncestor` says that the side was made from `base`, so that an unlike object in the same place is an edit of it.
void numberAsInBase(Side& side, const Side& base, FreshIds& ids, bool isAncestor);

/// Renumbers what they added under an id that we gave to something else. `base` is null when there is none, and then
/// two objects of one kind are taken for versions of the same.
void separateIds(const Side* base, const Side& ours, Side& theirs, FreshIds& ids, std::vector<std::string>& notes);

/// Renames what they added under a name that we gave to something else, so that their button does not open our door.
void separateNames(const Side& base, const Side& ours, Side& theirs, std::vector<std::string>& notes);

/// The name with a number at its end that is not taken.
std::string nextFreeName(const std::string& name, const std::set<std::string>& taken);

} // namespace brushwalk::merging
