#include "editor/document/ObjectIndex.h"

#include "editor/document/Places.h"

namespace brushwalk {
namespace {

std::optional<ObjectIndex::Entry> entryFor(const Map& map, Id id)
{
    const std::optional<Bounds> bounds = placeOf(map, id);
    return bounds ? std::optional(ObjectIndex::Entry{id, *bounds}) : std::nullopt;
}

std::vector<ObjectIndex::Entry> entriesOf(const Map& map)
{
    std::vector<ObjectIndex::Entry> entries;
    entries.reserve(map.brushes().size() + map.patches().size() + map.entities().size());
    for (const auto& [id, brush] : map.brushes()) {
        if (const ConvexSolid* solid = brush->shape.solid()) {
            entries.push_back({id, solid->bounds()});
        }
    }
    const auto add = [&](const auto& objects) {
        for (const auto& [id, object] : objects) {
            if (const std::optional<ObjectIndex::Entry> entry = entryFor(map, id)) {
                entries.push_back(*entry);
            }
        }
    };
    add(map.patches());
    add(map.entities());
    return entries;
}

} // namespace

ObjectIndex::ObjectIndex(const Map& map) : m_entries(entriesOf(map)) {}

Bounds ObjectIndex::update(const Map& map, const Touched& touched)
{
    Bounds region = Bounds::none();
    const auto cover = [&](Id id) {
        if (const Entry* entry = m_entries.find(id)) {
            region.include(entry->bounds);
        }
    };
    for (const Id id : touched.ids) {
        cover(id);
        m_entries.replace(id, entryFor(map, id));
        cover(id);
    }
    return region;
}

std::vector<ObjectIndex::Entry> ObjectIndex::near(const Bounds& region) const
{
    std::vector<Entry> found;
    m_entries.near(region, [&](const Entry& entry) { found.push_back(entry); });
    return found;
}

std::vector<ObjectIndex::Entry> ObjectIndex::along(const Ray& ray) const
{
    std::vector<Entry> found;
    visitAlong(ray, [&](const Entry& entry) {
        found.push_back(entry);
        return std::numeric_limits<double>::infinity();
    });
    return found;
}

void ObjectIndex::visitAlong(const Ray& ray, const std::function<double(const Entry&)>& visit) const
{
    const double length = glm::length(ray.origin) + 2 * worldLimit;
    m_entries.sweep(BoxProbe(ray.origin, ray.at(length), {}),
                    [&](const Entry& entry) { return std::min(visit(entry) / length, 1.0); });
}

} // namespace brushwalk
