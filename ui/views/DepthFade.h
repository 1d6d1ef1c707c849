#pragma once

#include "runtime/geometry/Bounds.h"

#include <algorithm>
#include <array>
#include <optional>

namespace brushwalk {

/// How a 2D view dims what lies far before or behind the depth that is being worked at.
struct DepthFade {
    static constexpr int faintest = 4;

    int axis = 1;
    /// Empty for no fade.
    std::optional<double> focus;
    /// The units that each level is deep.
    double step = 128;

    /// From 0, for full strength, to `faintest`. There are few levels, so that lines can be drawn in batches.
    int levelOf(const Bounds& box) const
    {
        const double gap = focus ? std::max(box.min[axis] - *focus, *focus - box.max[axis]) : 0;
        return static_cast<int>(std::clamp<double>(gap / step, 0, faintest));
    }
    static double strengthOf(int level) { return std::array{1.0, 0.58, 0.36, 0.24, 0.16}.at(level); }

    bool operator==(const DepthFade&) const = default;
};

} // namespace brushwalk
