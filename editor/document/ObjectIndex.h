#pragma once

#include "runtime/collision/SpatialIndex.h"
#include "runtime/map/Map.h"

#include <functional>

namespace brushwalk {

/// Finds brushes and markers by place, whether or not anything collides with them: for picking and the 2D views.
class ObjectIndex {
public:
    struct Entry {
        Id id = noId;
        Bounds bounds;
    };

    explicit ObjectIndex(const Map& map);
    /// Returns the bounds of where the touched objects were and now are.
    Bounds update(const Map& map, const Touched& touched);

    /// The objects whose bounds touch the region, and perhaps some that come close.
    std::vector<Entry> near(const Bounds& region) const;
    /// The objects whose bounds the ray may pass through.
    std::vector<Entry> along(const Ray& ray) const;
    /// Visits the objects of `along`, roughly nearest first. `visit` returns the distance at which to stop looking.
    void visitAlong(const Ray& ray, const std::function<double(const Entry&)>& visit) const;

private:
    SpatialIndex<Entry> m_entries;
};

} // namespace brushwalk
