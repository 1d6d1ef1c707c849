#pragma once

#include "runtime/collision/BoundsTree.h"

namespace brushwalk {

/// The leaves of a world's tree around one place, side by side, for a body that asks many questions there. It only
/// saves time: a query that leaves its region, or is put to another version of the world, goes through the tree.
struct Vicinity {
    static constexpr int mostNodes = 6;

    /// Of the world that it was taken from; 0 for none.
    std::uint64_t version = 0;
    Bounds region;
    /// Negative when the leaves are too many.
    int nodeCount = -1;
    std::array<BoundsTree::Node, mostNodes> nodes;
};

} // namespace brushwalk
