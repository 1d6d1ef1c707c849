#include "editor/document/ViewFilter.h"

#include "editor/document/Places.h"
#include "runtime/base/Text.h"
#include "runtime/scene/BrushLook.h"

namespace brushwalk {
namespace {

bool isOfFilteredClass(const Entity* entity, const ViewFilter& filter)
{
    return entity != nullptr && filter.classes.contains(entity->className);
}

bool isOfFilteredKind(const Map& map, const ViewFilter& filter, Id id)
{
    const auto isFiltered = [&](const std::string& material) {
        return !filter.materials.empty() && filter.materials.contains(lowerCase(material));
    };
    if (const Brush* brush = map.brush(id)) {
        const Role role = map.roleOf(*brush);
        return (role == Role::Volume
                    ? filter.volumes
                    : (brush->contents & filter.contents) != 0 || (role == Role::Model && filter.models)) ||
               isOfFilteredClass(map.entity(brush->owner), filter) ||
               std::ranges::all_of(brush->shape.faces(), isFiltered, &Face::material);
    }
    if (const Patch* patch = map.patch(id)) {
        return isOfFilteredClass(map.entity(patch->owner), filter) || isFiltered(patch->material);
    }
    return (filter.markers && map.boundsOf(id)) || isOfFilteredClass(map.entity(id), filter);
}

} // namespace

bool Section::reaches(const Polygon& polygon) const
{
    Bounds box = Bounds::none();
    std::ranges::for_each(polygon, [&](const Vec3& corner) { box.include(corner); });
    return reaches(box);
}

bool isFilteredOut(const Map& map, const ViewFilter& filter, Id id)
{
    const Entity* const entity = map.entity(id);
    if (filter.isEmpty() || id == noId || (entity != nullptr && entity->isLayer())) {
        return false;
    }
    const bool isSectionAlone = filter == ViewFilter{.section = filter.section};
    if (!isSectionAlone &&
        (isOfFilteredKind(map, filter, id) || isOfFilteredClass(map.entity(map.sourceOf(id)), filter))) {
        return true;
    }
    if (entity != nullptr && (!map.membersOf(id).empty() || !map.childrenOf(id).empty())) {
        const auto isLeftOut = [&](Id held) { return isFilteredOut(map, filter, held); };
        return std::ranges::all_of(map.membersOf(id), isLeftOut) && std::ranges::all_of(map.childrenOf(id), isLeftOut);
    }
    const std::optional<Bounds> place = filter.section ? placeOf(map, id) : std::nullopt;
    return place && !filter.section->reaches(*place);
}

std::map<std::string, int> classesIn(const Map& map)
{
    std::map<std::string, int> counts;
    for (const auto& [id, entity] : map.entities()) {
        if (!entity->isLayer() && !entity->isGroup()) {
            ++counts[entity->className];
        }
    }
    return counts;
}

std::set<std::string> toolTexturesIn(const Map& map)
{
    std::map<std::string, bool> isDrawn;
    for (const auto& [id, brush] : map.brushes()) {
        const BrushLook look = lookOf(map, *brush);
        for (const Face& face : brush->shape.faces()) {
            isDrawn[lowerCase(face.material)] |= isTextured(look, face);
        }
    }
    std::set<std::string> tools;
    for (const auto& [material, drawn] : isDrawn) {
        if (!drawn && !material.empty()) {
            tools.insert(material);
        }
    }
    return tools;
}

} // namespace brushwalk
