#include "tests/bench/Tiling.h"

#include "runtime/base/JsonWriter.h"

#include <unordered_map>

namespace brushwalk::test {
namespace {

/// Offsets that keep the copies apart and within the world: a storey at a time, and the nearest first.
std::vector<Vec3> offsetsFor(const Bounds& level, std::size_t count)
{
    constexpr double grid = 256;
    const Vec3 pitch = glm::ceil(level.size() / grid + 1.0) * grid;
    const glm::ivec3 first = glm::ceil((-worldLimit - level.min) / pitch);
    const glm::ivec3 last = glm::floor((worldLimit - level.max) / pitch);
    std::vector<Vec3> offsets;
    for (int y = 0; y <= last.y && offsets.size() < count; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            for (int z = first.z; z <= last.z; ++z) {
                offsets.push_back(Vec3{x, y, z} * pitch);
            }
        }
    }
    std::ranges::stable_sort(offsets, {}, [](const Vec3& each) { return std::pair(each.y, glm::dot(each, each)); });
    offsets.resize(std::min(count, offsets.size()));
    return offsets;
}

void addCopy(Map& map, const Map& level, const Vec3& offset, const std::string& suffix)
{
    std::unordered_map<Id, Identity> identities{{noId, {}}};
    for (const Entity* entity : inFileOrder(level.entities())) {
        identities[entity->id] = entity == level.worldspawn() ? Identity(*entity) : map.newIdentity();
    }
    MapChange change;
    for (const auto& [id, original] : level.entities()) {
        if (original.get() == level.worldspawn()) {
            continue;
        }
        Entity entity = *original;
        static_cast<Identity&>(entity) = identities.at(id);
        entity.parent = identities.at(entity.parent).id;
        entity.position = entity.position ? std::optional(*entity.position + offset) : std::nullopt;
        entity.name += entity.name.empty() ? "" : suffix;
        for (const char* key : {"targetname", "target", "killtarget", "path"}) {
            if (const std::string name = entity.properties.text(key).value_or(""); !name.empty()) {
                entity.properties.setJson(key, toJson(name + suffix));
            }
        }
        change.put(std::move(entity));
    }
    for (const Brush* original : inFileOrder(level.brushes())) {
        Brush brush = *original;
        static_cast<Identity&>(brush) = map.newIdentity();
        brush.owner = identities.at(brush.owner).id;
        brush.shape = brush.shape.moved(offset);
        change.put(std::move(brush));
    }
    for (const Patch* original : inFileOrder(level.patches())) {
        Patch patch = *original;
        static_cast<Identity&>(patch) = map.newIdentity();
        patch.owner = identities.at(patch.owner).id;
        for (std::vector<Patch::ControlPoint>& row : patch.rows) {
            std::ranges::for_each(row, [&](Patch::ControlPoint& point) { point.position += offset; });
        }
        change.put(std::move(patch));
    }
    map.apply(change);
}

} // namespace

Map tiled(const Map& level, std::size_t brushes)
{
    Map map = level;
    if (const Bounds bounds = level.bounds(); !bounds.isNone()) {
        const std::vector<Vec3> offsets = offsetsFor(bounds, brushes / level.brushes().size() + 1);
        for (std::size_t copy = 1; copy < offsets.size(); ++copy) {
            addCopy(map, level, offsets[copy], "#" + std::to_string(copy));
        }
    }
    return map;
}

} // namespace brushwalk::test
