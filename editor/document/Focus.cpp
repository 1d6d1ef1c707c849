#include "editor/document/Focus.h"

namespace brushwalk {

bool hasLayerFlag(const Entity& layer, std::string_view flag)
{
    const std::string* const json = layer.properties.json(flag);
    return json != nullptr && *json == "true" && layer.isLayer();
}

Presence presenceOf(const Map& map, const Focus& focus, Id id)
{
    bool hidden = false;
    bool locked = false;
    bool isOutside = map.entity(focus.openGroup) != nullptr;
    for (id = map.sourceOf(id);; id = map.holderOf(id)) {
        const Entity* const entity = map.entity(id);
        hidden = hidden || (*focus.hidden).contains(id) || (entity != nullptr && hasLayerFlag(*entity, "hidden"));
        locked = locked || (*focus.locked).contains(id) || (entity != nullptr && hasLayerFlag(*entity, "locked"));
        isOutside = isOutside && id != focus.openGroup;
        if (id == noId || (entity != nullptr && entity->isLayer())) {
            return hidden ? Presence::Hidden : (locked || isOutside ? Presence::Locked : Presence::Shown);
        }
    }
}

std::set<Id> differingPresence(const Map& map, const Focus& a, const Focus& b)
{
    std::set<Id> ids;
    for (const Focus::Ids Focus::* list : {&Focus::hidden, &Focus::locked}) {
        if (a.*list != b.*list) {
            std::ranges::set_symmetric_difference(*(a.*list), *(b.*list), std::inserter(ids, ids.end()));
        }
    }
    return a.openGroup != b.openGroup || ids.contains(noId) ? map.allIds() : withDerived(map, ids);
}

} // namespace brushwalk
