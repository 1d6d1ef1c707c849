#include "editor/analysis/MapSnapshot.h"

#include <mutex>

namespace brushwalk {

struct MapSnapshot::Shared {
    /// One lock for each, so that a thread that wants the wiring does not wait for collision.
    std::mutex mapLock;
    std::mutex worldLock;
    std::mutex graphLock;
    /// Set until the map has been made from it.
    std::optional<MapSnapshot> former;
    MapChange change;
    /// Until it is made, it holds only what no change can set.
    Map map;
    std::optional<CollisionWorld> world;
    std::shared_ptr<const EntityGraph> entityGraph;
};

MapSnapshot::MapSnapshot(Map map) : m_shared(std::make_shared<Shared>())
{
    m_shared->map = std::move(map);
}

MapSnapshot MapSnapshot::after(MapChange change, const Map& edited) const
{
    auto next = std::make_shared<Shared>();
    next->former = *this;
    next->change = std::move(change);
    next->map.routes = edited.routes;
    next->map.folder = edited.folder;
    next->map.skipIdentitiesTo(edited.lastIdentity());
    return MapSnapshot(std::move(next));
}

const Map& MapSnapshot::map() const
{
    Shared& shared = *m_shared;
    const std::scoped_lock lock(shared.mapLock);
    if (shared.former) {
        Map made = shared.former->map();
        made.apply(shared.change);
        made.routes = shared.map.routes;
        made.folder = shared.map.folder;
        made.skipIdentitiesTo(shared.map.lastIdentity());
        shared.map = std::move(made);
        shared.change = {};
        shared.former.reset();
    }
    return shared.map;
}

const CollisionWorld& MapSnapshot::world() const
{
    const std::scoped_lock lock(m_shared->worldLock);
    return m_shared->world ? *m_shared->world : m_shared->world.emplace(map());
}

const std::shared_ptr<const EntityGraph>& MapSnapshot::entityGraph() const
{
    const std::scoped_lock lock(m_shared->graphLock);
    if (!m_shared->entityGraph) {
        m_shared->entityGraph = std::make_shared<const EntityGraph>(map());
    }
    return m_shared->entityGraph;
}

} // namespace brushwalk
