#pragma once

#include "runtime/collision/BoundsTree.h"
#include "runtime/map/Map.h"
#include "runtime/parts/Part.h"
#include "runtime/parts/games/Liquids.h"

namespace brushwalk {

class Names;

/// A map's moving parts and volumes, wired together. It is immutable; their changing state is an Activity.
class EntityGraph {
public:
    /// An entity that names another, whether that is a part or only a place.
    struct Link {
        Id from = noId;
        Id to = noId;
        /// Empty for an item or a flag that `to` needs.
        std::optional<Connection> connection;
    };

    explicit EntityGraph(const Map& map);

    /// By rising id.
    const std::vector<Part>& parts() const { return m_parts; }
    /// Null for an entity that does nothing in play.
    const Part* partOf(Id entity) const;

    int indexOf(const Part& part) const { return static_cast<int>(&part - m_parts.data()); }
    const std::vector<Link>& links() const { return m_links; }
    /// Of all parts together.
    std::size_t outputCount() const { return m_outputCount; }
    std::size_t effectCount() const { return m_effectCount; }
    /// Indices of the parts that `Part::followsNeeds`.
    const std::vector<int>& followers() const { return m_followers; }
    /// False when the only parts are items, checkpoints and the like, which need no clock while they are left alone.
    bool keepsTime() const { return m_keepsTime; }

    const Liquids& liquids() const { return m_liquids; }

    /// Replaces `found` with the parts that can ever be in the region or sense a player there, by rising id.
    void findNear(const Bounds& region, std::vector<const Part*>& found) const;

private:
    std::vector<int> partsNamed(const Names& names, const std::string& name) const;
    void wireOutputs(const Map& map, const Names& names, Part& part);
    void wireNeeds(const Names& names, Part& part, const std::multimap<std::string_view, Id>& items);

    std::vector<Part> m_parts;
    /// Of the parts, side by side so that they are quick to search.
    std::vector<Id> m_ids;
    std::vector<Link> m_links;
    std::vector<int> m_followers;
    Liquids m_liquids;
    std::size_t m_outputCount = 0;
    std::size_t m_effectCount = 0;
    bool m_keepsTime = false;
    BoundsTree m_ranges;
};

} // namespace brushwalk
