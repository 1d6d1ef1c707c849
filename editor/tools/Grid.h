#pragma once

#include <cmath>

namespace brushwalk {

struct Grid {
    static constexpr double finest = 0.125;
    static constexpr double coarsest = 256;

    double size = 16;
    bool snaps = true;
    bool shown = true;

    /// Without snapping, lengths still keep to the finest grid, which doubles hold exactly.
    double step() const { return snaps ? size : finest; }
    double nearest(double value) const { return std::round(value / step()) * step() + 0.0; }
    // A point picked on a face lies on its grid line only up to rounding.
    double below(double value) const { return std::floor(value / step() + 1e-6) * step() + 0.0; }
    double above(double value) const { return std::ceil(value / step() - 1e-6) * step() + 0.0; }
};

} // namespace brushwalk
