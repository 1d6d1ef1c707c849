#pragma once

#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/map/Map.h"

// TrenchBroom keeps each group and layer as a `func_group` with keys of its own.

namespace brushwalk {

/// Turns those among the entities of a `.map`, whose properties are still its keys, into our groups and layers.
void adoptTrenchBroomGroups(std::vector<Entity>& entities);

/// Writes one map's groups and layers as TrenchBroom's.
class TrenchBroomGroups {
public:
    explicit TrenchBroomGroups(const Map& map);

    /// Makes the entity that is being written for a group or a layer into TrenchBroom's.
    void describe(const Entity& container, QuakeEntity& written) const;
    /// Names the group or layer that holds an entity. Nothing is needed for `noId`.
    void putInto(Id container, QuakeEntity& written) const;

private:
    const Map& m_map;
    std::map<Id, std::string> m_ids;
    /// By group.
    std::map<Id, std::string> m_links;
};

} // namespace brushwalk
