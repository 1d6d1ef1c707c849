#pragma once

#include <vector>

namespace brushwalk {

/// The strongly connected component of each vertex of a graph. An arc never leads to a component of a higher number.
std::vector<int> componentsOf(const std::vector<std::vector<int>>& successors);

} // namespace brushwalk
