#include "editor/document/Selection.h"

#include "editor/document/Places.h"

namespace brushwalk {

Selection withContents(const Map& map, const Selection& selection)
{
    Selection all = selection;
    for (const Id id : selection) {
        map.forEachWithin(id, [&](Id held) { all.insert(held); });
    }
    return all;
}

std::vector<const Brush*> brushesIn(const Map& map, const Selection& selection)
{
    std::vector<const Brush*> brushes;
    for (const Id id : withContents(map, selection)) {
        if (const Brush* brush = map.brush(id)) {
            brushes.push_back(brush);
        }
    }
    return brushes;
}

std::vector<const Brush*> solidsIn(const Map& map, const Selection& selection)
{
    std::vector<const Brush*> brushes = brushesIn(map, selection);
    std::erase_if(brushes, [](const Brush* brush) { return brush->shape.solid() == nullptr; });
    return brushes;
}

std::vector<const Patch*> patchesIn(const Map& map, const Selection& selection)
{
    std::vector<const Patch*> patches;
    for (const Id id : map.patches().empty() ? Selection() : withContents(map, selection)) {
        if (const Patch* patch = map.patch(id)) {
            patches.push_back(patch);
        }
    }
    return patches;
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
    return id != noId && (selection.contains(id) || covers(map, selection, map.holderOf(id)));
}

Bounds boundsOf(const Map& map, const Selection& selection)
{
    Bounds all = Bounds::none();
    const auto include = [&](Id id) { all.include(placeOf(map, id).value_or(Bounds::none())); };
    for (const Id id : selection) {
        include(id);
        map.forEachWithin(id, include);
    }
    return all;
}

Selection everythingIn(const Map& map)
{
    Selection all = objectIds(map);
    std::erase_if(all,
                  [&](Id id) { return map.brush(id) == nullptr && !placeOf(map, id) && map.membersOf(id).empty(); });
    return all;
}

} // namespace brushwalk
