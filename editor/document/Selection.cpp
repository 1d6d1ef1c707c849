#include "editor/document/Selection.h"

namespace brushwalk {

std::vector<const Brush*> brushesIn(const Map& map, const Selection& selection)
{
    std::vector<const Brush*> brushes;
    for (const Id id : selection) {
        if (const Brush* brush = map.brush(id); brush != nullptr && !selection.contains(brush->owner)) {
            brushes.push_back(brush);
        }
        for (const Id member : map.membersOf(id)) {
            if (const Brush* brush = map.brush(member)) {
                brushes.push_back(brush);
            }
        }
    }
    return brushes;
}

std::vector<const Entity*> entitiesIn(const Map& map, const Selection& selection)
{
    std::vector<const Entity*> entities;
    for (const Id id : selection) {
        if (const Entity* entity = map.entity(id)) {
            entities.push_back(entity);
        }
    }
    return entities;
}

bool covers(const Map& map, const Selection& selection, Id id)
{
    const Brush* const brush = map.brush(id);
    return selection.contains(id) || (brush != nullptr && selection.contains(brush->owner));
}

Bounds boundsOf(const Map& map, const Selection& selection)
{
    Bounds all = Bounds::none();
    for (const Id id : selection) {
        all.include(map.boundsOf(id).value_or(Bounds::none()));
        for (const Id member : map.membersOf(id)) {
            all.include(map.boundsOf(member).value_or(Bounds::none()));
        }
    }
    return all;
}

Selection everythingIn(const Map& map)
{
    Selection all = map.allIds();
    std::erase_if(all,
                  [&](Id id) { return map.brush(id) == nullptr && !map.boundsOf(id) && map.membersOf(id).empty(); });
    return all;
}

} // namespace brushwalk
