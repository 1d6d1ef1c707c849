#pragma once

#include "runtime/geometry/Bounds.h"

namespace brushwalk {

/// The box around the corners of another, after `transform.apply` has taken each to its new place.
template <typename Transform>
Bounds refitted(const Bounds& box, const Transform& transform)
{
    Bounds all = Bounds::none();
    for (int corner = 0; corner < 8; ++corner) {
        all.include(transform.apply(box.corner(corner)));
    }
    return all;
}

} // namespace brushwalk
