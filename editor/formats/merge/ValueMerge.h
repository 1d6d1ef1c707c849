#pragma once

#include "editor/formats/merge/MergeSide.h"

// Three-way merges of single values. Where both sides changed one thing in different ways, the result has ours, and
// `clashes` gains the name of that thing.

namespace brushwalk::merging {

using Clashes = std::vector<std::string>;

template <typename Value>
Value mergeValue(const Value& base, const Value& ours, const Value& theirs, std::string_view name, Clashes& clashes)
{
    if (ours != base && theirs != base && ours != theirs) {
        clashes.emplace_back(name);
    }
    return ours == base ? theirs : ours;
}

/// Key by key.
KeyValues mergeKeys(const KeyValues& base, const KeyValues& ours, const KeyValues& theirs, Clashes& clashes);
/// As `mergeKeys`, with each list of files merged file by file.
KeyValues mergeLooks(const KeyValues& base, const KeyValues& ours, const KeyValues& theirs, Clashes& clashes);
/// Field by field, so that one side may move a door while the other sets its speed.
Object mergeObjects(const Object& base, const Object& ours, const Object& theirs, Clashes& clashes);

/// By name. Of two different routes with one name both are kept, and theirs is renamed.
std::vector<std::string> mergeRoutes(const Side& base, const Side& ours, const Side& theirs, MergedMap& report);

} // namespace brushwalk::merging
