#pragma once

#include "runtime/map/Brush.h"
#include "runtime/scene/Frustum.h"

namespace brushwalk {

/// One drawn object, as far as it can be hidden or hide others.
struct Silhouette {
    Id id = noId;
    Bounds bounds;
    /// Empty for anything but a brush.
    std::optional<BrushShape> shape;
    /// A bit for each of the solid's first sides: set when it is drawn and cannot be seen through.
    std::uint64_t opaqueSides = 0;
};

/// Objects that are drawn together.
struct Cluster {
    Bounds bounds;
    /// Empty when only the bounds are known.
    std::span<const Silhouette> objects;
};

/// What can show of a cluster.
struct ClusterVisibility {
    bool whole = false;
    /// When not the whole cluster shows, the indices of its visible objects, the nearest first.
    std::vector<std::uint32_t> objects;

    bool isSeen() const { return whole || !objects.empty(); }
    bool operator==(const ClusterVisibility&) const = default;
};

struct Visibility {
    std::vector<ClusterVisibility> clusters;
    /// False when faces fill the view.
    bool seesBackground = true;
};

/// Given the view's pixels, it covers them with opaque faces from near to far, so that a slit of any width that would
/// be drawn is seen through here too. Without them it only leaves out the clusters that are out of view.
Visibility cullOccluded(const Frustum& view, std::span<const Cluster> clusters);

} // namespace brushwalk
