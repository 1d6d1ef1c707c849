#pragma once

#include "runtime/collision/BoundsTree.h"

namespace brushwalk {

/// A flat cache of the tree's leaves around one place, for a body that makes many queries there. It only saves time: a
/// query that leaves its region, or is put to another version of the world, goes through the tree.
struct Vicinity {
    static constexpr int mostNodes = 6;

    /// The version of the world that it was taken from; 0 for none.
    std::uint64_t version = 0;
    Bounds region;
    /// Negative when the leaves are too many.
    int nodeCount = -1;
    /// The union of all that meets the region.
    Tags tags = 0;
    std::array<BoundsTree::Node, mostNodes> nodes;
};

} // namespace brushwalk
