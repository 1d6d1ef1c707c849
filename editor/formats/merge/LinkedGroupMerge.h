#pragma once

#include "editor/formats/merge/MergeSide.h"

// An edit inside a linked group replaces the contents of all its copies, so copies that differ after a merge would lose
// work at the next edit.

namespace brushwalk::merging {

/// Where both sides first linked one group, their copies take our link.
void joinLinks(const Side& base, const Side& ours, Side& theirs);

/// Unlinks each copy that one side made of a group whose contents the other changed, and reports it.
void unlinkStaleCopies(const Side& base, const Side& ours, const Side& theirs, Side& merged, MergedMap& report);

} // namespace brushwalk::merging
