#include "runtime/parts/EntityGraph.h"

#include "runtime/parts/PartSource.h"

namespace brushwalk {
namespace {

std::optional<Part> partFrom(const PartSource& source)
{
    const Entity& entity = source.entity;
    if (source.map.isOmitted(entity) || entity.definition().behaviour == Behaviour::None ||
        (entity.role() == Role::Model && source.map.boundsOfMembers(entity.id).isNone())) {
        return std::nullopt;
    }
    for (const auto make : {ownPart, quakeMover, quakeVolume}) {
        if (std::optional<Part> part = make(source)) {
            return part;
        }
    }
    return std::nullopt;
}

} // namespace

EntityGraph::EntityGraph(const Map& map)
{
    const Names names(map);
    for (const auto& [id, entity] : map.entities()) {
        if (std::optional<Part> part = partFrom({map, names, *entity})) {
            m_parts.push_back(std::move(*part));
        }
    }
    joinQuakeDoors(map, m_parts);

    const auto indexOf = [&](const Part& part) { return static_cast<int>(&part - m_parts.data()); };
    const auto partsNamed = [&](const std::string& name) {
        std::vector<int> indices;
        for (const Entity* entity : names.all(name)) {
            if (const Part* part = partOf(entity->id)) {
                indices.push_back(indexOf(*part));
            }
        }
        return indices;
    };
    std::map<int, std::vector<int>> teams;
    for (const Part& part : m_parts) {
        teams[part.team].push_back(indexOf(part));
    }
    std::vector<BoundsTree::Leaf> ranges;
    for (Part& part : m_parts) {
        for (const char* key : {"target", "killtarget"}) {
            for (const Entity* entity : names.all(map.entity(part.id)->properties.text(key).value_or(""))) {
                part.links.push_back(entity->id);
            }
        }
        part.targets = partsNamed(part.target);
        part.removed = partsNamed(part.removes);
        part.teammates = part.team > 0 ? teams[part.team] : std::vector{indexOf(part)};
        part.range = part.track.rangeOf(part.drawn);
        part.range.include(part.zone.value_or(part.range));
        ranges.push_back({indexOf(part), part.range});
        part.longestStep = part.track.longestStep(part.drawn);
    }
    m_ranges = BoundsTree(ranges);
}

const Part* EntityGraph::partOf(Id entity) const
{
    const auto found = std::ranges::lower_bound(m_parts, entity, {}, &Part::id);
    return found != m_parts.end() && found->id == entity ? &*found : nullptr;
}

void EntityGraph::findNear(const Bounds& region, std::vector<const Part*>& found) const
{
    found.clear();
    if (m_parts.empty()) {
        return;
    }
    m_ranges.sweep(BoxProbe(Vec3{0}, Vec3{0}, region), [&](std::int32_t index) {
        found.push_back(&m_parts[index]);
        return 1.0;
    });
    std::ranges::sort(found, std::less());
}

} // namespace brushwalk
