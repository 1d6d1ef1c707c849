#include "editor/session/EditedObjects.h"

#include <algorithm>
#include <iterator>
#include <ranges>

namespace brushwalk {
namespace {

template <typename Object>
void addIds(std::vector<Id>& ids, const Objects<Object>& objects)
{
    std::vector<Id> both;
    both.reserve(std::max(ids.size(), objects.size()));
    std::ranges::set_union(ids, std::views::keys(objects), std::back_inserter(both));
    ids = std::move(both);
}

template <typename Object>
Objects<Object> pick(const Objects<Object>& held, const std::vector<Id>& ids)
{
    Objects<Object> picked;
    for (const Id id : ids) {
        const auto found = held.find(id);
        picked.emplace_hint(picked.end(), id, found != held.end() ? found->second : nullptr);
    }
    return picked;
}

} // namespace

void EditedObjects::note(const MapChange& change)
{
    addIds(brushes, change.brushes);
    addIds(patches, change.patches);
    addIds(entities, change.entities);
    player = player || change.player;
    look = look || change.look;
}

MapChange EditedObjects::valuesIn(const Map& map) const
{
    return {pick(map.brushes(), brushes), pick(map.patches(), patches), pick(map.entities(), entities),
            player ? std::optional(map.playerSettings()) : std::nullopt,
            look ? std::optional(map.look()) : std::nullopt};
}

} // namespace brushwalk
