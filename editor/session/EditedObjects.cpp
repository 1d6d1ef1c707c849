#include "editor/session/EditedObjects.h"

#include "runtime/map/PickObjects.h"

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

} // namespace

void EditedObjects::note(const MapChange& change)
{
    addIds(brushes, change.brushes);
    addIds(patches, change.patches);
    addIds(entities, change.entities);
    player = player || change.player;
    look = look || change.look;
    game = game || change.game;
    project = project || change.project;
}

MapChange EditedObjects::valuesIn(const Map& map) const
{
    return {pickObjects(map.brushes(), brushes),
            pickObjects(map.patches(), patches),
            pickObjects(map.entities(), entities),
            player ? std::optional(map.ownPlayer()) : std::nullopt,
            look ? std::optional(map.look()) : std::nullopt,
            game ? std::optional(map.ownGame()) : std::nullopt,
            project ? std::optional(map.project()) : std::nullopt};
}

} // namespace brushwalk
