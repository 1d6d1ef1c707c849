#pragma once

#include "runtime/collision/BoundsTree.h"
#include "runtime/map/Map.h"
#include "runtime/parts/Part.h"

namespace brushwalk {

/// A map's moving parts and volumes, wired together. It is immutable; their changing state is an Activity.
class EntityGraph {
public:
    explicit EntityGraph(const Map& map);

    /// By rising id.
    const std::vector<Part>& parts() const { return m_parts; }
    /// Null for an entity that does nothing in play.
    const Part* partOf(Id entity) const;

    /// Replaces `found` with the parts that can ever be in the region or sense a player there, by rising id.
    void findNear(const Bounds& region, std::vector<const Part*>& found) const;

private:
    std::vector<Part> m_parts;
    BoundsTree m_ranges;
};

} // namespace brushwalk
