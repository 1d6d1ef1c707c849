#pragma once

#include "runtime/collision/Float4.h"

#include <span>

namespace brushwalk {

/// A box as the tree rounds it. The fourth number of each corner is unused.
struct FloatBox {
    using Corner = Float4;

    Corner min{1e15F, 1e15F, 1e15F, 0};
    Corner max{-1e15F, -1e15F, -1e15F, 0};

    void include(const FloatBox& other)
    {
        min = lesser(min, other.min);
        max = greater(max, other.max);
    }
    /// Half the surface area, which is enough for comparing.
    float surface() const
    {
        const Corner size = max - min;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
};

/// What one slot of a BoundsTree's node holds.
struct Branch {
    FloatBox box;
    /// A node's index, or the complement of an item.
    std::int32_t child = 0;
    Tags tags = 0;
};

/// Some of the leaves that a node is being built from.
struct Bunch {
    Bunch() = default;
    explicit Bunch(std::span<Branch> members);

    /// Each moves some of at least two leaves to the bunch that it returns.
    Bunch splitAtMedian();
    Bunch splitBySurface();

    std::span<Branch> leaves;
    FloatBox box;
    /// Around the sums of the leaves' corners, which stand for their centres.
    FloatBox centers;
};

} // namespace brushwalk
