#pragma once

#include "runtime/collision/CollisionWorld.h"
#include "runtime/parts/EntityGraph.h"

namespace brushwalk {

/// A map that never changes, with its collision and its wiring. Copies share them, between threads too. Each of the
/// three is made once, by the first thread that asks for it.
class MapSnapshot {
public:
    MapSnapshot(Map map);

    /// A snapshot of `edited`, which is this map after the change. It costs the caller nothing that depends on the
    /// map's size.
    MapSnapshot after(MapChange change, const Map& edited) const;

    const Map& map() const;
    const CollisionWorld& world() const;
    /// It may be kept without the rest.
    const std::shared_ptr<const EntityGraph>& entityGraph() const;

private:
    struct Shared;
    explicit MapSnapshot(std::shared_ptr<Shared> shared) : m_shared(std::move(shared)) {}

    std::shared_ptr<Shared> m_shared;
};

} // namespace brushwalk
