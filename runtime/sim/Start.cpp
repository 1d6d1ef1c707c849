#include "runtime/sim/Start.h"

#include "runtime/map/Text.h"

namespace brushwalk {

Placement placementAt(const Entity& spawn)
{
    return {.position = spawn.origin(), .yaw = spawn.yaw};
}

Result<Placement> findSpawn(const Map& map, std::string_view name)
{
    const std::vector<const Entity*> spawns = map.spawns();
    std::vector<std::string_view> names;
    for (const Entity* spawn : spawns) {
        if (name.empty() || spawn->name == name) {
            return placementAt(*spawn);
        }
        if (!spawn->name.empty()) {
            names.push_back(spawn->name);
        }
    }
    if (!names.empty()) {
        return refusal(unknownNameMessage("spawn", name, names));
    }
    return refusal(name.empty() ? "the map has no spawn" : "the map has no spawn named " + inQuotes(name));
}

Placement placeWithoutSpawn(const Map& map)
{
    Bounds widest;
    for (const auto& [id, brush] : map.brushes()) {
        const ConvexSolid* const solid = brush->shape.solid();
        if (solid == nullptr || (brush->contents & map.player().contents) == 0 || map.roleOf(*brush) == Role::Volume ||
            map.isOmitted(*brush)) {
            continue;
        }
        // Between a floor and a ceiling of the same size, the floor wins.
        const auto rating = [](const Bounds& box) { return std::pair(box.size().x * box.size().z, -box.max.y); };
        if (rating(solid->bounds()) > rating(widest)) {
            widest = solid->bounds();
        }
    }
    return {.position = {widest.center().x, widest.max.y - map.player().box().min.y, widest.center().z}};
}

Placement respawnAt(const Part& checkpoint, const Body& body)
{
    constexpr double rise = 8;
    const double highest =
        checkpoint.isShown ? checkpoint.exit->position.y + body.player().stepHeight : checkpoint.drawn.max.y;
    for (Placement place = *checkpoint.exit; place.position.y <= highest; place.position.y += rise) {
        if (body.fitsAt(place.position)) {
            return place;
        }
    }
    return *checkpoint.exit;
}

std::optional<std::string> noticeAboutStart(const State& first)
{
    if (first.trapped) {
        return "the start at " + readable(first.position) + " is inside a solid, with no free space near it";
    }
    const double moved = glm::length(first.position - first.start.position);
    if (moved > 8 * tolerance::skin) {
        return "the start was inside a solid; the player was moved " + readable(moved, 1) + " units to free space";
    }
    return std::nullopt;
}

} // namespace brushwalk
