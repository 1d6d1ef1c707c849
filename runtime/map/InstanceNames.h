#pragma once

#include "runtime/map/Map.h"
#include "runtime/map/References.h"

namespace brushwalk {

/// What the names of an instance's entities start with in the level: `vault 1/`.
std::string namePrefixOf(const Entity& instance);

/// What the names in a prefab mean in one copy of it. The instance's wiring comes first. Otherwise a name that the
/// prefab bears is the copy's own, and one that it only refers to is the level's. An item that nothing in the prefab
/// needs keeps its name in the inventory, so that coins add up.
class InstanceNames {
public:
    InstanceNames(const Map& prefab, const Entity& instance);

    /// Each name that the prefab bears or refers to, with what it is in the level.
    const Renames& all() const { return m_all; }
    void rename(Entity& entity) const;

private:
    Renames m_targets;
    Renames m_needs;
    Renames m_all;
};

} // namespace brushwalk
