#pragma once

#include "editor/analysis/Checks.h"

namespace brushwalk {

/// What is said of a layer that `holdsMergeConflicts`, in a map or in a prefab.
inline constexpr std::string_view unresolvedMerge =
    "holds the other side of a merge conflict; take what you want from it, and delete it";

/// The problems that do not show in the objects that instances place: instances that share their names, at any depth,
/// and unresolved merges in their files. Each file's are listed once, under its first instance.
std::vector<MapProblem> instanceProblems(const Map& map);

} // namespace brushwalk
