#include "editor/document/Selection.h"

#include "editor/document/Places.h"

namespace brushwalk {

Selection withContents(const Map& map, const Selection& selection)
{
    Selection all = selection;
    for (const Id id : selection) {
        map.forEachWithin(id, [&](Id held) {
            if (!map.isDerived(held)) {
                all.insert(held);
            }
        });
    }
    return all;
}

Selection withDerived(const Map& map, const Selection& selection)
{
    Selection all = withContents(map, selection);
    for (const Entity* entity : entitiesIn(map, all)) {
        all.insert(map.derivedOf(entity->id).begin(), map.derivedOf(entity->id).end());
    }
    return all;
}

std::vector<const Brush*> brushesIn(const Map& map, const Selection& selection)
{
    std::vector<const Brush*> brushes;
    const bool holdsMore = std::ranges::any_of(entitiesIn(map, selection), [&](const Entity* entity) {
        return !map.membersOf(entity->id).empty() || !map.childrenOf(entity->id).empty();
    });
    const Selection widened = holdsMore ? withContents(map, selection) : Selection();
    auto next = map.brushes().end();
    for (const Id id : holdsMore ? widened : selection) {
        // In a large selection one brush mostly follows another, which saves a search.
        next = next != map.brushes().end() && next->first == id ? next : map.brushes().find(id);
        if (next != map.brushes().end()) {
            brushes.push_back((next++)->second.get());
        }
    }
    return brushes;
}

std::vector<const Brush*> brushesShownIn(const Map& map, const Selection& selection)
{
    return map.derivedCount() > 0 ? brushesIn(map, withDerived(map, selection)) : brushesIn(map, selection);
}

bool hasBrushesIn(const Map& map, const Selection& selection)
{
    return std::ranges::any_of(selection, [&](Id id) {
        return !map.isDerived(id) &&
               (map.brush(id) != nullptr || (map.entity(id) != nullptr && (hasBrushesIn(map, map.membersOf(id)) ||
                                                                           hasBrushesIn(map, map.childrenOf(id)))));
    });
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
    if (map.entities().size() < selection.size()) {
        for (const auto& [id, entity] : map.entities()) {
            if (selection.contains(id)) {
                entities.push_back(entity.get());
            }
        }
        return entities;
    }
    for (const Id id : selection) {
        if (const Entity* entity = map.entity(id)) {
            entities.push_back(entity);
        }
    }
    return entities;
}

std::vector<const Entity*> entitiesWithin(const Map& map, const Selection& selection)
{
    const std::vector<const Entity*> selected = entitiesIn(map, selection);
    const bool holdsMore =
        std::ranges::any_of(selected, [&](const Entity* entity) { return !map.childrenOf(entity->id).empty(); });
    return holdsMore ? entitiesIn(map, withContents(map, selection)) : selected;
}

bool covers(const Map& map, const Selection& selection, Id id)
{
    return id != noId &&
           (selection.contains(id) || covers(map, selection, map.isDerived(id) ? map.sourceOf(id) : map.holderOf(id)));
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

} // namespace brushwalk
